package dev.airdock.agent.machine;

import static java.util.Objects.requireNonNull;

import dev.airdock.agent.threads.Threads;
import dev.airdock.processes.PrivateFile;
import dev.airdock.protocol.Assignment;
import dev.airdock.protocol.NodeLayout;
import dev.airdock.protocol.ScriptReport;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the spec's scripts, once for the machine. After a failure the next assignment carries on from the first script
 * that has changed or did not succeed. Once all have succeeded, later assignments run nothing.
 */
public final class Bootstrap {
    private static final Logger LOG = LoggerFactory.getLogger(Bootstrap.class);

    record Run(String sha256, ScriptReport report) {}

    /** @param generation of the assignment that last ran scripts */
    record Journal(long generation, List<Run> runs, boolean done) {}

    private final Path file;
    private final BootstrapScript script;
    private final Runnable changed;

    private Journal journal;
    private boolean running;
    private @Nullable Assignment latest;

    /** {@code changed} is called with no lock held, whenever a script begins or ends. */
    public Bootstrap(NodeLayout layout, Duration scriptLimit, Runnable changed) throws IOException {
        this.file = Path.of(layout.agent(), "bootstrap.json");
        this.script = new BootstrapScript(layout, scriptLimit);
        this.changed = changed;
        journal = Files.exists(file)
                ? Wire.read(Files.readString(file), Journal.class)
                : new Journal(0, List.of(), false);
    }

    public synchronized void take(Assignment assignment) {
        latest = assignment;
        if (journal.done() || running) {
            return;
        }
        List<Secret> scripts = assignment.setup().bootstrap();
        if (assignment.generation() > journal.generation() || !hasFailed()) {
            List<Run> kept = succeeded(scripts);
            save(new Journal(assignment.generation(), kept, kept.size() == scripts.size()));
            running = !journal.done();
        }
        if (running) {
            int first = journal.runs().size();
            Threads.start("bootstrap", () -> run(scripts, first));
        }
    }

    public synchronized boolean isDone() {
        return journal.done();
    }

    public synchronized List<ScriptReport> report() {
        return journal.runs().stream()
                .map(run -> running ? run.report() : BootstrapScript.cutShort(run.report()))
                .toList();
    }

    private boolean hasFailed() {
        return report().stream().anyMatch(report -> report.failure() != null);
    }

    private List<Run> succeeded(List<Secret> scripts) {
        List<Run> runs = journal.runs();
        return IntStream.range(0, Math.min(runs.size(), scripts.size()))
                .takeWhile(i ->
                        runs.get(i).report().succeeded() && runs.get(i).sha256().equals(sha256(scripts.get(i))))
                .mapToObj(runs::get)
                .toList();
    }

    private void run(List<Secret> scripts, int first) throws InterruptedException {
        for (int i = first; ; i++) {
            Secret text = scripts.get(i);
            record(i, new Run(sha256(text), new ScriptReport(false, "", null)), false);
            changed.run();
            ScriptReport report = script.run(i + 1, text.reveal());
            boolean last = i + 1 == scripts.size();
            boolean goesOn = record(i, new Run(sha256(text), report), last);
            changed.run();
            if (!goesOn) {
                return;
            }
        }
    }

    /** Says whether to go on. An assignment that came meanwhile is taken up as soon as a script has ended. */
    private synchronized boolean record(int index, Run run, boolean last) {
        List<Run> runs = new ArrayList<>(journal.runs().subList(0, index));
        runs.add(run);
        ScriptReport report = run.report();
        boolean superseded = requireNonNull(latest).generation() > journal.generation();
        save(new Journal(journal.generation(), runs, last && report.succeeded() && !superseded));
        if (!report.ended() || (report.succeeded() && !last && !superseded)) {
            return true;
        }
        running = false;
        take(latest);
        return false;
    }

    private void save(Journal next) {
        journal = next;
        try {
            PrivateFile.write(file, Wire.write(next));
        } catch (IOException e) {
            LOG.error("The next agent may run bootstrap scripts again: {}", e.toString());
        }
    }

    private static String sha256(Secret script) {
        return DigestUtils.sha256Hex(script.reveal());
    }
}
