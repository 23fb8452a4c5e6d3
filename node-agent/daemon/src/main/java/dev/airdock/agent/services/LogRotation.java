package dev.airdock.agent.services;

import dev.airdock.processes.PrivateFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/**
 * Keeps each log in a folder near a size, with three older parts beside it. Engines append to their logs directly, so
 * that they can outlive the agent, and would follow a renamed file. A log is therefore copied and emptied in place.
 */
public record LogRotation(Path folder, long limitBytes) {
    private static final int OLDER_PARTS = 3;

    public void rotate() throws IOException {
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(PrivateFile.makeFolder(folder), "*.log")) {
            for (Path log : logs) {
                if (Files.size(log) > limitBytes) {
                    rotate(log);
                }
            }
        }
    }

    private static void rotate(Path log) throws IOException {
        for (int age = OLDER_PARTS - 1; age > 0; age--) {
            if (Files.exists(part(log, age))) {
                Files.move(part(log, age), part(log, age + 1), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        try (FileChannel live = FileChannel.open(log, StandardOpenOption.WRITE)) {
            try {
                Files.copy(log, part(log, 1));
            } finally {
                // On a full disk the copy fails, and that is when emptying the log matters most.
                live.truncate(0);
            }
        }
    }

    private static Path part(Path log, int age) {
        return Path.of(log + "." + age);
    }
}
