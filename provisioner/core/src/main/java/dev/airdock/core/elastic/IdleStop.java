package dev.airdock.core.elastic;

import static dev.airdock.core.elastic.Remark.span;
import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.elastic.Idleness.Stop;
import dev.airdock.core.spec.Span;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Decides since when a cluster is idle, and when it is stopped for that. */
public final class IdleStop {
    /**
     * All that is known of a cluster at one look.
     *
     * @param limit null if it is never to be stopped
     * @param on whether it has come up, and has not been stopped since
     * @param newest the newest operation of its lifecycle
     * @param autoscaled whether that is the autoscaler's, which follows the use and so is none itself
     * @param others its other running operations, but for the backups that the control plane began
     */
    public record Snapshot(
            @Nullable Duration limit, boolean on, Use use, Change newest, boolean autoscaled, List<Work> others) {

        public static Snapshot of(
                Cluster cluster, Map<UUID, Sight> sights, Change newest, Scaling scaling, List<Work> others) {
            Span limit = cluster.spec().idleStop();
            return new Snapshot(
                    limit == null ? null : limit.duration(),
                    cluster.standing().meantToServe(),
                    Use.of(cluster, sights),
                    newest,
                    scaling.owns(newest, cluster.revision()),
                    others);
        }
    }

    /** A running operation. A routine one, such as a scheduled repair, delays the stop and leaves the clock running. */
    public record Work(String kind, boolean routine) {}

    public record Verdict(Idleness state, boolean stops, List<Remark> remarks) {}

    private IdleStop() {}

    public static Verdict decide(Snapshot cluster, Idleness state, Pace pace, Instant now) {
        Change newest = cluster.newest();
        List<Remark> remarks = new ArrayList<>();
        Stop stop = Optional.ofNullable(state.stop())
                .filter(last -> last.operationId() == null || newest.id().equals(last.operationId()))
                .orElse(null);
        if (stop != null && stop.failedAt() == null && newest.failure() != null) {
            stop = stop.failed(requireNonNull(newest.endedAt()));
            remarks.add(failure(newest.failure()));
        }
        Duration limit = cluster.limit();
        if (limit == null || !cluster.on() || (newest.runs() && newest.takesDown())) {
            return new Verdict(new Idleness(null, null, null, stop), false, remarks);
        }
        List<Work> work = new ArrayList<>(cluster.others());
        if (newest.runs()) {
            work.add(0, new Work(newest.kind(), cluster.autoscaled()));
        }
        Optional<String> inUse = cluster.use().isPresent()
                ? Optional.of(cluster.use().what())
                : work.stream().filter(each -> !each.routine()).findFirst().map(IdleStop::describe);
        if (inUse.isPresent()) {
            return new Verdict(new Idleness(null, null, inUse.get(), stop), false, remarks);
        }

        Instant since = since(cluster, state.since(), now);
        Instant due = since.plus(limit);
        if (stop != null && stop.failedAt() != null) {
            due = Collections.max(List.of(due, stop.failedAt().plus(pace.afterFailures(stop.tries()))));
        }
        if (now.isBefore(due) || !work.isEmpty()) {
            String heldBy = work.stream().findFirst().map(IdleStop::describe).orElse(null);
            return new Verdict(new Idleness(since, due, heldBy, stop), false, remarks);
        }
        String reason = "It had no paragraph, Spark job or CQL client for %s, and its idleStop is %s."
                .formatted(span(Duration.between(since, now)), span(limit));
        remarks.add(new Remark("idle-stop", "The cluster is being stopped. " + reason));
        Stop next = new Stop(null, reason, stop == null ? 1 : stop.tries() + 1, null);
        return new Verdict(new Idleness(null, null, null, next), true, remarks);
    }

    /** What becomes of a verdict to stop, if the stop cannot even be begun. */
    public static Verdict refused(Verdict verdict, String reason, Instant now) {
        Stop stop = requireNonNull(verdict.state().stop()).failed(now);
        return new Verdict(new Idleness(null, null, null, stop), false, List.of(failure(reason)));
    }

    private static Remark failure(String reason) {
        return new Remark("idle-stop-failed", "The idle cluster was not stopped: " + reason);
    }

    /** It only moves forward, to a use that no look saw, or to the end of a start or a change. */
    private static Instant since(Snapshot cluster, @Nullable Instant stored, Instant now) {
        if (stored == null) {
            return now.truncatedTo(ChronoUnit.SECONDS);
        }
        long seconds = Math.min(
                cluster.use().secondsAgo(), Duration.between(stored, now).toSeconds() + 1);
        List<Instant> moments = new ArrayList<>(List.of(stored, now.minusSeconds(seconds)));
        if (!cluster.autoscaled()) {
            moments.add(requireNonNull(cluster.newest().endedAt()));
        }
        return Collections.max(moments).truncatedTo(ChronoUnit.SECONDS);
    }

    private static String describe(Work work) {
        return "its " + work.kind() + " operation is running";
    }
}
