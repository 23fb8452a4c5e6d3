package dev.airdock.server.jobs;

import dev.airdock.api.JobRunRequest;
import dev.airdock.api.JobView;
import dev.airdock.api.Role;
import dev.airdock.api.RunRequest;
import dev.airdock.api.RunView;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.spec.InvalidSpecException;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Grants;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.runs.Runs;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Turns each time of a schedule into one run, one failed run or one skip. The job stays due until that is stored, and a
 * run that is newer than the time shows it to be seen to, so a crash neither loses a time nor repeats it.
 */
@Component
class ScheduledRuns {
    /** Any later, and the control plane was not there at the time. */
    private static final Duration PUNCTUAL = Duration.ofSeconds(30);

    private final JobRows rows;
    private final Timetable timetable;
    private final Clusters clusters;
    private final Grants grants;
    private final Runs runs;
    private final ScheduledStarts starts;
    private final Signals signals;
    private final TransactionTemplate transaction;

    ScheduledRuns(
            JobRows rows,
            Timetable timetable,
            Clusters clusters,
            Grants grants,
            Runs runs,
            ScheduledStarts starts,
            Signals signals,
            TransactionTemplate transaction) {
        this.rows = rows;
        this.timetable = timetable;
        this.clusters = clusters;
        this.grants = grants;
        this.runs = runs;
        this.starts = starts;
        this.signals = signals;
        this.transaction = transaction;
    }

    /** Safe to call at any time, on any number of replicas. */
    void fire(long id, Instant now) {
        SavedJob job = rows.find(id).orElse(null);
        Instant due = job == null ? null : job.dueAt();
        if (job == null || due == null || due.isAfter(now)) {
            // Quartz goes by the machine's clock, and may be early.
            transaction.executeWithoutResult(
                    status -> rows.lock(id).ifPresent(locked -> timetable.arm(locked, locked.dueAt())));
        } else if (rows.claim(id, due)) {
            Optional<JobView.Skipped> skipped = clusters.find(job.clusterId())
                    .flatMap(cluster -> seeTo(job, cluster, due, now))
                    .map(reason -> new JobView.Skipped(due, reason));
            transaction.executeWithoutResult(status -> rows.lock(id).ifPresent(locked -> {
                skipped.ifPresent(time -> rows.skip(locked, time));
                if (due.equals(locked.dueAt())) {
                    timetable.setAfter(locked, now);
                }
                signals.send(Topic.CLUSTER_CHANGED, job.clusterId());
            }));
        }
    }

    /** Returns why the time has no run of its own, if it has none. */
    private Optional<String> seeTo(SavedJob job, Cluster cluster, Instant due, Instant now) {
        RunView last = latest(job, cluster);
        if (last != null && !last.createdAt().isBefore(due)) {
            return Optional.empty();
        }
        if (last != null && !last.state().hasEnded()) {
            return Optional.of("Run " + last.id() + " had not ended, and a job's runs never overlap.");
        }
        RunView run = begin(job, cluster);
        return now.isAfter(due.plus(PUNCTUAL))
                ? Optional.of("The control plane was down or behind. Run " + run.id() + " began at "
                        + now.truncatedTo(ChronoUnit.SECONDS)
                        + ", in place of this time and any others that were missed.")
                : Optional.empty();
    }

    private RunView begin(SavedJob job, Cluster cluster) {
        RunRequest request = job.toRun(JobRunRequest.AS_SAVED);
        try {
            Actor owner = grants.behind(job.ownerId())
                    .orElseThrow(
                            () -> Refusal.conflict(
                                    "The job's owner, '" + job.owner() + "', has been removed, or the"
                                            + " token that saved it was revoked or has expired. Save the job again to become its owner."));
            if (SavedJob.startsCluster(job.request())) {
                starts.startIfStopped(owner, cluster.id(), job);
            }
            return runs.submit(owner, cluster.name(), request, job.id());
        } catch (Refusal | InvalidSpecException refused) {
            Actor owner = new Actor(job.owner(), Role.VIEWER);
            return runs.recordRefused(owner, cluster.name(), request, job.id(), explain(refused, job, cluster));
        }
    }

    private static String explain(RuntimeException refused, SavedJob job, Cluster cluster) {
        boolean couldStart =
                cluster.standing().phase() == Standing.Phase.STOPPED && !SavedJob.startsCluster(job.request());
        return "The schedule could not begin this run. " + refused.getMessage()
                + (couldStart ? " With startCluster, a schedule starts a stopped cluster itself." : "");
    }

    private @Nullable RunView latest(SavedJob job, Cluster cluster) {
        return runs.latest(Actor.SYSTEM, cluster.name(), List.of(job.id())).get(job.id());
    }
}
