package dev.airdock.launcher.warden;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.zeppelin.notebook.Paragraph;
import org.jspecify.annotations.Nullable;

/** The processes, sessions and runs that there are. Nothing calls an interpreter while it holds this lock. */
final class Ledger {

    /** How long a paragraph waits for its last session to close, which is longer than a rescue lets that take. */
    private static final Duration CLOSING = Duration.ofSeconds(20);

    /** A note may never run again, so the oldest reasons are forgotten. */
    private static final int MOST_LAPSES = 10_000;

    final List<Seat> seats = new CopyOnWriteArrayList<>();
    final List<Session> sessions = new CopyOnWriteArrayList<>();

    private final List<Run> runs = new CopyOnWriteArrayList<>();

    private final Map<String, String> lapses = new LinkedHashMap<>();

    private long runsEver;

    synchronized void add(Session session) {
        session.lapse = lapses.remove(session.lineage());
        sessions.add(session);
    }

    synchronized void beginClosing(Session session) {
        session.closing = true;
    }

    /** Marks a session that nobody asked to close, so that its user can be told where the variables went. */
    synchronized void lapse(Session session, String reason) {
        beginClosing(session);
        lapses.put(session.lineage(), reason);
        if (lapses.size() > MOST_LAPSES) {
            lapses.remove(lapses.keySet().iterator().next());
        }
    }

    synchronized Optional<String> takeLapse(Session session) {
        Optional<String> lapse = Optional.ofNullable(session.lapse);
        session.lapse = null;
        return lapse;
    }

    synchronized void add(Run run) {
        runs.removeIf(earlier -> earlier.isOf(run.paragraph));
        runs.add(run);
        runsEver++;
    }

    synchronized long runsEver() {
        return runsEver;
    }

    /** Without those that are queued. */
    long running() {
        return runs.stream().filter(run -> run.session != null).count();
    }

    boolean isAtWork() {
        return runs.stream().anyMatch(run -> !run.wasDropped())
                || seats.stream().anyMatch(Seat::hasStream);
    }

    /** Whether a paragraph of Spark's runs or is queued. */
    boolean awaitsSpark() {
        return runs.stream()
                .anyMatch(
                        run -> !run.wasDropped() && Seat.kindOf(run.interpreter).equals(Rules.SPARK));
    }

    Optional<Run> runOf(Paragraph paragraph) {
        return runs.stream().filter(run -> run.isOf(paragraph)).findAny();
    }

    Optional<Run> runOf(String noteId, String paragraphId) {
        return runs.stream()
                .filter(run ->
                        run.noteId.equals(noteId) && run.paragraph.getId().equals(paragraphId))
                .filter(run -> !run.wasDropped())
                .findAny();
    }

    /** Those that are queued too. */
    List<Run> runsIn(Session session) {
        return runs.stream()
                .filter(run -> session.holds(run.interpreter) && !run.wasDropped())
                .toList();
    }

    List<Session> sessionsIn(Seat seat) {
        return sessions.stream().filter(session -> session.seat == seat).toList();
    }

    boolean isIdle(Session session) {
        return !session.closing && runsIn(session).isEmpty() && !session.seat.hasStream();
    }

    synchronized Tenancy tenancy(Session session) {
        return new Tenancy(
                Set.copyOf(session.users), isIdle(session) ? Duration.between(session.usedAt, Instant.now()) : null);
    }

    synchronized void start(Run run, Session session) {
        run.session = session;
        session.seat.schedulers.add(run.scheduler);
        session.users.add(String.valueOf(run.paragraph.getUser()));
    }

    /** Returns the session in which it ran, if it began. */
    synchronized Optional<Session> finish(Run run) {
        runs.remove(run);
        notifyAll();
        Optional<Session> session = Optional.ofNullable(run.session);
        session.ifPresent(used -> used.usedAt = Instant.now());
        return session;
    }

    /** Forgets what Zeppelin has ended by itself, as when someone restarts an interpreter on its own page. */
    synchronized void catchUp() {
        runs.removeIf(Run::wasDropped);
        sessions.removeIf(session -> !session.closing && !session.isKnownToZeppelin());
    }

    /** Says whether the run ended in that time. */
    synchronized boolean awaitEnd(Run run, Duration limit) {
        return await(() -> !runs.contains(run) || run.wasDropped(), limit);
    }

    /** Zeppelin would put the paragraph into the queue of the session that is going. */
    synchronized void awaitClosed(String noteId, @Nullable String user) {
        await(
                () -> sessions.stream()
                        .filter(session -> session.closing)
                        .noneMatch(session -> (session.noteId == null || session.noteId.equals(noteId))
                                && (session.user == null || session.user.equals(user))),
                CLOSING);
    }

    /** Closes a marked session as Zeppelin does, and its process with the last. It does not return while that is stuck. */
    void close(Session session) throws InterruptedException {
        Seat seat = session.seat;
        seat.group.close(session.key());
        if (seat.killedFor != null) {
            return;
        }
        // A paragraph that this session made way for has no session of its own yet.
        boolean awaited =
                runs.stream().anyMatch(run -> seat.serves(run.interpreter.getInterpreterGroup()) && !run.wasDropped());
        if (!awaited && sessionsIn(seat).equals(List.of(session))) {
            vacate(seat, Duration.ofSeconds(1));
        } else {
            forget(List.of(session));
        }
    }

    void vacate(Seat seat, Duration grace) throws InterruptedException {
        // One at a time for a seat, or a late one would clear away the queues of its successor.
        synchronized (seat) {
            if (seats.contains(seat)) {
                sessionsIn(seat).forEach(this::beginClosing);
                seat.vacate(grace);
                seats.remove(seat);
                forget(sessionsIn(seat));
            }
        }
    }

    private synchronized void forget(List<Session> closed) {
        sessions.removeAll(closed);
        notifyAll();
    }

    private boolean await(BooleanSupplier condition, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            while (!condition.getAsBoolean() && System.nanoTime() - deadline < 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }
}
