package dev.airdock.processes;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** A small file that only its owner may read, and that a crash leaves either as it was or whole. */
public final class PrivateFile {
    private PrivateFile() {}

    public static void write(Path file, String content) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        // A temporary file is made with mode 0600.
        Path draft = Files.createTempFile(folder, ".", ".draft");
        Files.writeString(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel entry = FileChannel.open(folder)) {
            entry.force(true);
        }
    }
}
