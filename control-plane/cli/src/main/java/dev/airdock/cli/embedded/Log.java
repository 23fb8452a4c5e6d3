package dev.airdock.cli.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.airdock.cli.session.Home;
import dev.airdock.cli.terminal.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;

/** A daemon's log, and what it says about a start that failed. */
final class Log {
    private static final long ROTATE_BYTES = 16 << 20;
    private static final int TAIL_BYTES = 256 << 10;
    private static final int TAIL_LINES = 10;
    private static final int LINE_LENGTH = 400;
    private static final Pattern NOISE = Pattern.compile("\\s+at .*|\\s+\\.\\.\\. \\d+ .*|[\\s*]*");

    private final Path file;
    private long start;

    Log(Path file) {
        this.file = file;
    }

    Path file() {
        return file;
    }

    /** Marks where this start's output begins, and sets a long log aside. */
    void begin() throws IOException {
        Home.privateFolder(requireNonNull(file.getParent()));
        if (size() > ROTATE_BYTES) {
            Files.move(file, Path.of(file + ".1"), StandardCopyOption.REPLACE_EXISTING);
        }
        start = size();
    }

    /** A failure that quotes the last lines, less the frames of stack traces. */
    Failure failure(String what) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(start, size() - TAIL_BYTES));
            List<String> lines = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(NOISE.asMatchPredicate().negate())
                    .map(line -> "\n  " + line.substring(0, Math.min(line.length(), LINE_LENGTH)))
                    .toList();
            return new Failure(what + " Its log, " + file + (lines.isEmpty() ? ", says nothing." : ", ends:")
                    + String.join("", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size())));
        }
    }

    private long size() {
        return file.toFile().length();
    }
}
