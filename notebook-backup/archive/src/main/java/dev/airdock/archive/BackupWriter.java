package dev.airdock.archive;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a backup's zip from a Zeppelin that may be running, streaming each file. */
public final class BackupWriter {
    private interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final ZipOutputStream zip;
    private final Map<String, String> sha256 = new TreeMap<>();
    private final List<String> unreadable = new ArrayList<>();

    private BackupWriter(ZipOutputStream zip) {
        this.zip = zip;
    }

    public static NoteTally write(NotebookFolders folders, Path file) throws IOException {
        // An empty backup would look like a good one, and in time push the good ones out.
        if (!Files.isDirectory(folders.notes())) {
            throw new IOException(
                    "There is no notebook folder at " + folders.notes() + ". Start Zeppelin, then back up.");
        }
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            return new BackupWriter(zip).write(folders);
        }
    }

    private NoteTally write(NotebookFolders folders) throws IOException {
        new NoteFolder(folders.notes()).readEach((name, content, readable) -> {
            add(Contents.NOTES + name.file(), content::transferTo);
            if (!readable) {
                unreadable.add(name.file());
            }
        });
        try (History history = History.of(folders.notes())) {
            if (history.hasCommits()) {
                add(Contents.HISTORY, history::writeBundle);
            }
        }
        // These come after the notes, so that a note made meanwhile is not in the zip without its permissions.
        for (String name : List.of(Contents.PERMISSIONS, Contents.INTERPRETERS)) {
            Path file = folders.settings().resolve(name);
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                add(Contents.SETTINGS + name, out -> Files.copy(file, out));
            }
        }
        Contents contents = new Contents(Contents.FORMAT_VERSION, sha256, unreadable);
        zip.putNextEntry(new ZipEntry(Contents.ENTRY));
        Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(zip, contents);
        return new NoteTally(contents.readableNotes().size(), List.copyOf(unreadable));
    }

    private void add(String name, Content content) throws IOException {
        MessageDigest digest = Contents.newDigest();
        zip.putNextEntry(new ZipEntry(name));
        content.writeTo(new DigestOutputStream(zip, digest));
        sha256.put(name, HexFormat.of().formatHex(digest.digest()));
    }
}
