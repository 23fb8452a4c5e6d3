package dev.airdock.processes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** The end of a log, which may begin in the middle of a line. */
public final class Tail {
    private Tail() {}

    public static String of(Path file, int mostBytes) throws IOException {
        try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "r")) {
            long length = log.length();
            byte[] bytes = new byte[(int) Math.min(length, mostBytes)];
            log.seek(length - bytes.length);
            log.readFully(bytes);
            return new String(bytes, UTF_8);
        }
    }
}
