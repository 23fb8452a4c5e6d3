package dev.airdock.server.runtimes;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private file that is gone once it is closed. */
record Scratch(Path file) implements Closeable {

    static Scratch in(RuntimeSettings settings) throws IOException {
        try {
            return new Scratch(Files.createTempFile(Path.of(settings.scratch()), "airdock-runtime-", null));
        } catch (IOException e) {
            throw new IOException(
                    "Cannot write in " + settings.scratch()
                            + ". Set airdock.runtimes.scratch to a folder with 2 GB free.",
                    e);
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }
}
