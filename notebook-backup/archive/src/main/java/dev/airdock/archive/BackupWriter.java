package dev.airdock.archive;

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
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Writes a backup's zip from a Zeppelin that may be running, streaming each file. */
public final class BackupWriter {
    private interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final ZipArchiveOutputStream zip;
    private final Map<String, String> sha256 = new TreeMap<>();
    private final List<String> unreadable = new ArrayList<>();

    private BackupWriter(ZipArchiveOutputStream zip) {
        this.zip = zip;
    }

    public static NoteTally write(NotebookFolders folders, Path file) throws IOException {
        // An empty backup would look like a good one, and in time push the good ones out.
        if (!Files.isDirectory(folders.notes())) {
            throw new IOException(
                    "There is no notebook folder at " + folders.notes() + ". Start Zeppelin, then back up.");
        }
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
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
        writeEntry(
                Contents.ENTRY,
                out -> Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, contents));
        return new NoteTally(contents.readableNotes().size(), List.copyOf(unreadable));
    }

    private void add(String name, Content content) throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        writeEntry(name, out -> content.writeTo(new DigestOutputStream(out, digest)));
        sha256.put(name, HexFormat.of().formatHex(digest.digest()));
    }

    private void writeEntry(String name, Content content) throws IOException {
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        // Without a Unix mode, which the JDK's own writer cannot set, unzip takes a name for MS-DOS text and garbles
        // it.
        entry.setUnixMode(UnixStat.FILE_FLAG | 0600);
        zip.putArchiveEntry(entry);
        content.writeTo(zip);
        zip.closeArchiveEntry();
    }
}
