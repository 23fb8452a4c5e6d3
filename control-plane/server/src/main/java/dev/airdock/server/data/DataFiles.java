package dev.airdock.server.data;

import dev.airdock.api.Bytes;
import dev.airdock.api.DataEntry;
import dev.airdock.api.DataRemoval;
import dev.airdock.api.Page;
import dev.airdock.core.data.DataLocation;
import dev.airdock.server.access.Actor;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.storage.DataStore;
import dev.airdock.store.Folders;
import dev.airdock.store.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** What users do with the files of a data location, which is named by its cluster or by its folder. */
@Component
public class DataFiles {
    /** Each holds one part in memory. */
    private static final int UPLOADS_AT_ONCE = 16;

    /** A whole tree is listed by programs, which want few requests. */
    private static final int DEEP_PAGE = 1000;

    private final DataLocations locations;
    private final ObjectStore objects;
    private final Folders folders;
    private final Clock clock;
    private final Semaphore uploads = new Semaphore(UPLOADS_AT_ONCE);

    DataFiles(DataLocations locations, DataStore store, Clock clock) {
        this.clock = clock;
        this.locations = locations;
        this.objects = store.objects();
        this.folders = objects.folders();
    }

    /** What is in a folder or, when deep, every file under it. A file's path lists that file. */
    public Page<DataEntry> list(Actor actor, String name, String text, boolean deep, @Nullable String pageToken) {
        DataLocation location = locations.toRead(actor, name, "browse data");
        DataPath path = DataPath.of(text);
        String folder = location.key(path.asFolder());
        String token = Pages.after(pageToken, "");
        Folders.Listing page = page(folder, deep, token.isEmpty() ? null : token);
        if (page.entries().isEmpty() && page.next() == null && token.isEmpty() && !path.isRoot()) {
            Optional<Folders.Entry> file = folders.file(location.key(path.toString()));
            if (file.isEmpty() && !folders.hasFolder(folder)) {
                throw missing(name, path);
            }
            return new Page<>(file.map(it -> List.of(view(location, it))).orElse(List.of()), null);
        }
        return new Page<>(
                page.entries().stream().map(entry -> view(location, entry)).toList(),
                page.next() == null ? null : Pages.token(page.next()));
    }

    /**
     * Stores a file, which appears only once it is whole.
     *
     * @param length as the request declares it; negative if it does not
     */
    public DataEntry put(Actor actor, String name, String text, boolean replace, long length, InputStream bytes) {
        DataLocation location = locations.toAct(actor, name, "upload data", "path=" + text);
        DataPath path = DataPath.of(text);
        path.requireFitForAFile(objects.isOnDisk());
        if (length > DataEntry.MOST_BYTES) {
            throw tooLarge();
        }
        requireRoom(location, path, replace);
        String key = location.key(path.toString());
        if (!uploads.tryAcquire()) {
            throw new Refusal(
                    HttpStatus.TOO_MANY_REQUESTS,
                    UPLOADS_AT_ONCE + " uploads are under way, which is the limit. Try again when one has ended.");
        }
        try {
            long written = folders.write(key, limited(bytes), () -> requireFree(location, path, replace));
            objects.sync(key);
            return view(location, new Folders.Entry(key, written, clock.instant()));
        } catch (IOException cutOff) {
            throw new Refusal(HttpStatus.BAD_REQUEST, "The upload was cut off, and nothing was stored. Send it again.");
        } finally {
            uploads.release();
        }
    }

    public DataDownload open(Actor actor, String name, String text) {
        DataLocation location = locations.toAct(actor, name, "download data", "path=" + text);
        DataPath path = DataPath.of(text);
        return Optional.of(path)
                .filter(file -> !file.isRoot())
                .flatMap(file -> folders.open(location.key(file.toString())))
                .map(content -> new DataDownload(path.name(), content.bytes(), content.length()))
                .orElseThrow(() -> Refusal.notFound(
                        "The data of '" + name + "' has no file '" + path + "'. List its folder to see the names."));
    }

    /** The root must be named as {@code /}, so that a path that was left out by accident removes nothing. */
    public DataRemoval delete(Actor actor, String name, String text, boolean recursive) {
        DataLocation location =
                locations.toAct(actor, name, "delete data", "path=" + text + (recursive ? " recursive=true" : ""));
        if (text.isEmpty()) {
            throw Refusal.invalid("path", null, "It is missing.", "Name a file or a folder, or / for everything.");
        }
        DataPath path = DataPath.of(text);
        String key = location.key(path.toString());
        if (!path.isRoot() && folders.file(key).isPresent()) {
            objects.delete(key);
            return new DataRemoval(1);
        }
        String folder = location.key(path.asFolder());
        if (!path.isRoot() && !folders.hasFolder(folder)) {
            throw missing(name, path);
        }
        if (!recursive) {
            throw Refusal.conflict("'/" + path + "' is a folder. To delete all that is in it, ask for recursive.");
        }
        return new DataRemoval(folders.delete(folder));
    }

    /** A listing repeats its prefix and its token in XML, which has no way to hold most control characters. */
    static boolean isFitForAListing(String text) {
        return text.chars().noneMatch(letter -> letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r');
    }

    /** The token is S3's own, so only S3 can tell a wrong one. */
    private Folders.Listing page(String folder, boolean deep, @Nullable String token) {
        if (token != null && !isFitForAListing(token)) {
            throw Pages.unknownToken(null);
        }
        try {
            return folders.list(folder, deep, token, deep ? DEEP_PAGE : Pages.SIZE);
        } catch (S3Exception e) {
            if (token == null || e.statusCode() != HttpStatus.BAD_REQUEST.value()) {
                throw e;
            }
            throw Pages.unknownToken(null);
        }
    }

    /** S3 would let a file and a folder have one name, but Spark would then see only one of the two. */
    private void requireRoom(DataLocation location, DataPath path, boolean replace) {
        if (locations.isOfDeletedCluster(location)) {
            throw Refusal.conflict("This is the data of a deleted cluster, so it takes no new files.");
        }
        for (DataPath folder : path.parent().trail()) {
            if (objects.exists(location.key(folder.toString()))) {
                throw Refusal.conflict("'" + folder + "' is a file, so nothing can be in it. Use another path.");
            }
        }
        if (folders.hasFolder(location.key(path.asFolder()))) {
            throw Refusal.conflict("'" + path + "' is a folder. Add the file's name to the path.");
        }
        requireFree(location, path, replace);
    }

    /** It is asked again as an upload ends, since a job or another upload may have taken the path meanwhile. */
    private void requireFree(DataLocation location, DataPath path, boolean replace) {
        if (!replace && objects.exists(location.key(path.toString()))) {
            throw Refusal.conflict("'" + path + "' exists already. Use another name, or ask to replace it.");
        }
    }

    private static InputStream limited(InputStream bytes) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(bytes)
                .setMaxCount(DataEntry.MOST_BYTES + 1)
                .setOnMaxCount((most, count) -> {
                    throw tooLarge();
                })
                .get();
    }

    private static Refusal tooLarge() {
        return new Refusal(
                HttpStatus.CONTENT_TOO_LARGE,
                "The file is over the limit of " + Bytes.inWords(DataEntry.MOST_BYTES) + ". Split it.");
    }

    private static Refusal missing(String name, DataPath path) {
        return Refusal.notFound("The data of '" + name + "' has no '" + path + "'. List its folder to see the names.");
    }

    private static DataEntry view(DataLocation location, Folders.Entry entry) {
        String path = entry.key().substring(location.key("").length()).replaceFirst("/\\z", "");
        return new DataEntry(
                path, location.uri() + "/" + path, entry.modifiedAt() == null, entry.bytes(), entry.modifiedAt());
    }
}
