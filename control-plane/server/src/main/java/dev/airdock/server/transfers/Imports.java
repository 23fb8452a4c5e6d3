package dev.airdock.server.transfers;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.ImportOutcome;
import dev.airdock.api.NoteRef;
import dev.airdock.api.Role;
import dev.airdock.archive.formats.InvalidNoteException;
import dev.airdock.archive.formats.NoteFile;
import dev.airdock.archive.uploads.FileName;
import dev.airdock.archive.uploads.Upload;
import dev.airdock.archive.uploads.UploadLimitException;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.Fleet;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.http.Room;
import dev.airdock.server.notes.NotePath;
import dev.airdock.server.notes.Zeppelins;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Imports notes as the acting user, who becomes their owner. No import replaces a note. */
@Component
public class Imports {
    /** Reading a note takes several times its size in memory. */
    static final Room READING = new Room(NoteFile.MAX_BYTES >> 20);

    private static final String ACTION = "import notes";

    private final Audit audit;
    private final Fleet fleet;
    private final Zeppelins zeppelins;
    private final Path scratch;

    Imports(Audit audit, Fleet fleet, Zeppelins zeppelins, @Value(Exports.SCRATCH) String scratch) {
        this.audit = audit;
        this.fleet = fleet;
        this.zeppelins = zeppelins;
        this.scratch = Path.of(scratch);
    }

    /** Refuses whatever would stop an import before its files are looked at. */
    public void requirePossible(Actor actor, String cluster) {
        audit.read(actor, Role.ANALYST, ACTION, cluster);
        fleet.withNotebooks(cluster);
    }

    /** One note, at the given path or else its own. Anything that stops it is a refusal. */
    ImportOutcome one(Actor actor, String cluster, @Nullable String givenPath, String file, byte[] bytes)
            throws IOException {
        audit.act(actor, Role.ANALYST, ACTION, cluster, givenPath == null ? "file=" + file : "path=" + givenPath);
        Destination destination = destination(actor, cluster);
        if (Upload.isZip(bytes)) {
            throw new Refusal(
                    HttpStatus.BAD_REQUEST,
                    "This is a zip, and this route takes one note. Send it to /api/v1/clusters/" + cluster
                            + "/imports.");
        }
        try (Room.Stay unused = READING.enter(bytes.length)) {
            return place(destination, givenPath, file, bytes);
        }
    }

    private static ImportOutcome place(Destination destination, @Nullable String givenPath, String file, byte[] bytes) {
        NoteFile note;
        try {
            note = NoteFile.parse(bytes);
        } catch (InvalidNoteException e) {
            throw new Refusal(HttpStatus.BAD_REQUEST, requireNonNull(e.getMessage()));
        }
        String wanted = givenPath == null ? FileName.of(file).pathOf(note) : givenPath;
        if (givenPath == null && wanted.isBlank()) {
            throw Refusal.invalid(
                    "path", null, "The note has no name of its own.", "Give a path such as /reports/sales.");
        }
        String path = givenPath == null ? NotePath.nearest(wanted) : NotePath.of(givenPath);
        List<ImportOutcome.Blocked> blocked = destination.blocked(note);
        NoteRef made = destination
                .create(path, note)
                .orElseThrow(() -> Refusal.conflict(
                        "There is a note at " + path + " already. Give another path, or delete that note."));
        return new ImportOutcome(
                file, ImportOutcome.State.IMPORTED, made.id(), path, Remarks.on(note, wanted, path), blocked);
    }

    /** Takes in the whole upload and checks its limits, and then imports each note and reports it at once. */
    public void many(Actor actor, String cluster, ImportRequest request, HttpServletResponse reply) throws IOException {
        audit.act(
                actor,
                Role.ANALYST,
                ACTION,
                cluster,
                "folder=" + request.option("folder").orElse("/"));
        Charset legacyNames = request.legacyNames();
        String folder = request.folder();
        Destination destination = destination(actor, cluster);
        try (Upload upload = new Upload(scratch, legacyNames)) {
            request.copyTo(upload);
            if (upload.files().isEmpty()) {
                throw new Refusal(
                        HttpStatus.BAD_REQUEST,
                        "The upload holds no .zpln, .json or .ipynb file, outside folders whose names begin with a "
                                + "dot. Check that it is the right one.");
            }
            new BulkImport(destination, folder).run(upload.files(), reply);
        } catch (UploadLimitException e) {
            throw new Refusal(HttpStatus.CONTENT_TOO_LARGE, requireNonNull(e.getMessage()));
        }
    }

    private Destination destination(Actor actor, String name) {
        return new Destination(zeppelins, actor, fleet.withNotebooks(name), scratch);
    }
}
