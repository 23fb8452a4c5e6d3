package dev.airdock.system.bench.memory;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One piece of {@code HungryJob} that ran to its end. */
record Piece(Instant began, Instant ended, boolean right) {
    private static final Pattern LINE = Pattern.compile("piece (\\w+) (\\d+) (\\d+) (right|wrong)");

    /** By name. One that failed, or whose driver died, is left out. */
    static Map<String, Piece> in(String log) {
        return LINE.matcher(log)
                .results()
                .collect(Collectors.toMap(
                        line -> line.group(1),
                        line -> new Piece(
                                instant(line.group(2)),
                                instant(line.group(3)),
                                line.group(4).equals("right"))));
    }

    Duration took() {
        return Duration.between(began, ended);
    }

    private static Instant instant(String millis) {
        return Instant.ofEpochMilli(Long.parseLong(millis));
    }
}
