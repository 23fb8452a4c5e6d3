package dev.airdock.processes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** A file that only its owner may read, and that a crash leaves either as it was or whole. Its folder is made too. */
public final class PrivateFile {
    private PrivateFile() {}

    public static void write(Path file, String content) throws IOException {
        write(file, new ByteArrayInputStream(content.getBytes(UTF_8)));
    }

    public static void write(Path file, InputStream content) throws IOException {
        replace(file, content, true);
    }

    /** For a file that is of no use after a power cut, and so need not wait for the disk. */
    public static void writeUnsynced(Path file, String content) throws IOException {
        replace(file, new ByteArrayInputStream(content.getBytes(UTF_8)), false);
    }

    /** Makes what is missing of a folder, for its owner alone. */
    public static Path makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        return folder;
    }

    public static void sync(Path fileOrFolder) throws IOException {
        try (FileChannel channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        }
    }

    private static void replace(Path file, InputStream content, boolean synced) throws IOException {
        Path folder = makeFolder(requireNonNull(file.toAbsolutePath().getParent()));
        // A temporary file is made with mode 0600.
        Path draft = Files.createTempFile(folder, ".", ".draft");
        try {
            try (OutputStream out = Files.newOutputStream(draft)) {
                content.transferTo(out);
            }
            if (synced) {
                sync(draft);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            if (synced) {
                sync(folder);
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
