package dev.airdock.cli.runs;

import dev.airdock.api.RunLog;
import dev.airdock.api.RunState;
import dev.airdock.api.RunView;
import dev.airdock.cli.client.Api;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.client.Patience;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.session.Session;
import dev.airdock.core.words.Plural;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads one run's log, each line once and in order, through any restart of the control plane. */
final class RunFollower {
    private static final int PAGE_LINES = 5000;
    private static final int POLL_SECONDS = 30;

    /** While it has not started, what it waits for is looked up this often. */
    private static final int QUEUED_SECONDS = 2;

    /** What a shell reports of a {@code spark-submit} that was terminated. */
    private static final int TERMINATED = 143;

    private final Session session;
    private final Api api;
    private final String cluster;
    private final long id;
    private long next;
    private @Nullable String shownWait;

    RunFollower(Session session, String cluster, long id) {
        this.session = session;
        this.api = session.api();
        this.cluster = cluster;
        this.id = id;
    }

    /** Prints a run's log as it comes and then its outcome, and returns the code to exit with. */
    static int finish(Session session, String cluster, JsonNode started) throws InterruptedException {
        return new RunFollower(session, cluster, started.path("id").asLong()).finish(session::relay);
    }

    int finish(Consumer<List<String>> sink) throws InterruptedException {
        boolean started = false;
        while (true) {
            RunLog log = read(started ? POLL_SECONDS : QUEUED_SECONDS, sink);
            if (log.ended() && next >= log.total()) {
                return conclude();
            }
            if (log.lines().isEmpty()) {
                started = showWait();
            }
        }
    }

    /** Reads what it has printed so far, however fast it prints more, and returns the number of the next line. */
    long readAll(Consumer<List<String>> sink) throws InterruptedException {
        RunLog log = read(0, sink);
        long total = log.total();
        while (next < total && !log.lines().isEmpty()) {
            log = read(0, sink);
        }
        return next;
    }

    /** Also the first call, which does not wait for a control plane that was never there. */
    RunLog skipAllBut(@Nullable Long lines) {
        RunLog log = api.send(log().query("size", 1), RunLog.class);
        next = lines == null ? 0 : Math.max(0, log.total() - lines);
        return log;
    }

    JsonNode awaitEnd() throws InterruptedException {
        JsonNode json;
        do {
            json = send(run().query("wait", POLL_SECONDS));
        } while (!Json.as(json, RunView.class).state().hasEnded());
        return json;
    }

    private RunLog read(int waitSeconds, Consumer<List<String>> sink) throws InterruptedException {
        Request page = log().query("from", next).query("size", PAGE_LINES).query("wait", waitSeconds);
        RunLog log = Json.as(send(page), RunLog.class);
        if (log.from() > next) {
            session.terminal().progress("airdock: " + Plural.of(log.from() - next, "line") + " no longer kept.");
        }
        sink.accept(log.lines());
        next = Math.max(next, log.from() + log.lines().size());
        // An ended log that gives nothing more has nothing more, whatever it once had.
        if (log.ended() && log.lines().isEmpty()) {
            next = Math.max(next, log.total());
        }
        return log;
    }

    /** Returns whether it has left the queue. */
    private boolean showWait() throws InterruptedException {
        RunView run = Json.as(send(run()), RunView.class);
        if (run.waitingFor() != null && !run.waitingFor().equals(shownWait)) {
            session.terminal().progress("Run " + id + " is waiting for " + run.waitingFor() + ".");
        }
        shownWait = run.waitingFor();
        return run.state() != RunState.QUEUED;
    }

    private int conclude() throws InterruptedException {
        JsonNode json = awaitEnd();
        RunView run = Json.as(json, RunView.class);
        session.conclude(json, RunText.outcome(run));
        Integer code = run.exitCode();
        return switch (run.state()) {
            case SUCCEEDED -> 0;
            case CANCELLED -> TERMINATED;
            case FAILED, QUEUED, STARTING, RUNNING -> code == null || code < 1 || code > 255 ? 1 : code;
        };
    }

    private JsonNode send(Request request) throws InterruptedException {
        return Patience.send(api, request, session.terminal()::progress, RunText.followCommand(cluster, id));
    }

    private Request run() {
        return Request.get("clusters", cluster, "runs", id);
    }

    private Request log() {
        return Request.get("clusters", cluster, "runs", id, "log");
    }
}
