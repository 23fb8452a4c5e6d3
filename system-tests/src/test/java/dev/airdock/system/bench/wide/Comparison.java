package dev.airdock.system.bench.wide;

import dev.airdock.system.Installation;
import dev.airdock.system.bench.Row;
import dev.airdock.system.bench.Scoreboard;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The large installation's timings beside the small one's. The scoreboard gets a summary, and a file every line. */
record Comparison(String name, Timings small, Timings large) {
    private static final double REQUEST_MILLIS = 100;
    private static final double COMMAND_MILLIS = 400;

    /** Medians of a few samples differ by this much on the same installation. */
    private static final double NOISE_FACTOR = 2;

    private static final double NOISE_MILLIS = 10;

    void report(Scoreboard board) throws IOException {
        List<String> table = new ArrayList<>(List.of("small ms\tlarge ms\tsmall size\tlarge size\toutgrows\tline"));
        slowestFirst(".*")
                .forEach(line -> table.add(String.format(
                        Locale.ROOT,
                        "%.1f\t%.1f\t%d\t%d\t%s\t%s",
                        small.millis(line),
                        large.millis(line),
                        small.characters(line),
                        large.characters(line),
                        outgrows(line) ? "yes" : "",
                        line)));
        Files.write(Installation.CHECKOUT.resolve("system-tests/target/" + name + ".tsv"), table);

        summarise(board, "api-read", "(\\w+ )?GET /(api|actuator).*", REQUEST_MILLIS);
        summarise(board, "page", "GET /(?!api|actuator).*", REQUEST_MILLIS);
        summarise(board, "write", "(\\w+ )?(POST|PUT|DELETE) .*", REQUEST_MILLIS);
        summarise(board, "command", "airdock .*", COMMAND_MILLIS);
        long outgrowing = slowestFirst(".*").stream().filter(this::outgrows).count();
        board.add(Row.atMost(name + "-outgrows-its-answer", (double) outgrowing, null, "lines", 0));
    }

    private void summarise(Scoreboard board, String kind, String pattern, double target) {
        List<String> lines = slowestFirst(pattern);
        String middle = lines.get(lines.size() / 2);
        String slowest = lines.get(0);
        board.add(Row.atMost(name + "-" + kind + "-median", large.millis(middle), small.millis(middle), "ms", target));
        board.add(
                Row.atMost(name + "-" + kind + "-slowest", large.millis(slowest), small.millis(slowest), "ms", target));
    }

    private List<String> slowestFirst(String pattern) {
        return large.lines().stream()
                .filter(small.lines()::contains)
                .filter(line -> line.matches(pattern))
                .sorted(Comparator.comparingDouble(large::millis).reversed())
                .toList();
    }

    /** Whether its time has grown by more than its answer has. */
    private boolean outgrows(String line) {
        double growth = Math.max(1, (double) large.characters(line) / Math.max(1, small.characters(line)));
        return large.millis(line) > NOISE_MILLIS + NOISE_FACTOR * growth * small.millis(line);
    }
}
