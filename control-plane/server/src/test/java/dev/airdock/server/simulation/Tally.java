package dev.airdock.server.simulation;

import com.google.common.base.Throwables;
import dev.airdock.server.simulation.Simulation.Outcome;
import dev.airdock.server.simulation.plane.Blow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sums runs up: what they did, and which broke a rule. */
final class Tally {
    private static final int LINES_SHOWN = 80;

    private final Map<String, Integer> counts = new TreeMap<>();
    private final List<String> failures = new ArrayList<>();
    private final Set<Blow> blows = new HashSet<>();
    private List<String> lastTrace = List.of();
    private int runs;
    private long rows;

    synchronized void add(Outcome outcome) {
        blows.addAll(outcome.blows());
        runs++;
        rows += outcome.rows();
        lastTrace = outcome.trace();
        Stream.concat(outcome.faults().stream(), outcome.wishes().stream())
                .forEach(kind -> counts.merge(kind.name(), 1, Integer::sum));
        if (outcome.breach() != null) {
            failures.add("\n-Dairdock.simulation.seed=" + outcome.seed() + " breaks "
                    + outcome.breach().getMessage() + (failures.isEmpty() ? story(outcome) : ""));
        }
    }

    boolean has(Enum<?> faultOrWish) {
        return counts.containsKey(faultOrWish.name());
    }

    Set<Blow> blows() {
        return blows;
    }

    /** The first has the end of its trace. */
    List<String> failures() {
        return failures;
    }

    long rows() {
        return rows;
    }

    String lastTrace() {
        return String.join("\n", lastTrace);
    }

    private static String story(Outcome outcome) {
        List<String> trace = outcome.trace();
        Throwable cause = outcome.breach().getCause();
        return "\n" + String.join("\n", trace.subList(Math.max(0, trace.size() - LINES_SHOWN), trace.size()))
                + (cause == null ? "" : "\n" + Throwables.getStackTraceAsString(cause));
    }

    @Override
    public String toString() {
        return runs + " runs kept " + rows + " rows through " + counts;
    }
}
