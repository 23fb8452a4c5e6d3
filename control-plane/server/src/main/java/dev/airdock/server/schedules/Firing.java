package dev.airdock.server.schedules;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.server.clusters.ClusterChanges;
import dev.airdock.server.clusters.Clusters;
import java.time.Instant;
import java.util.UUID;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.quartz.JobKey;
import org.springframework.transaction.support.TransactionTemplate;

/** What Quartz runs when a routine is due. It only records the intent; the runner does the work. */
@DisallowConcurrentExecution
public final class Firing implements Job {
    private final Clusters clusters;
    private final ClusterChanges changes;
    private final Schedules schedules;
    private final TransactionTemplate transaction;

    Firing(Clusters clusters, ClusterChanges changes, Schedules schedules, TransactionTemplate transaction) {
        this.clusters = clusters;
        this.changes = changes;
        this.schedules = schedules;
        this.transaction = transaction;
    }

    @Override
    public void execute(JobExecutionContext context) {
        JobKey key = context.getJobDetail().getKey();
        UUID clusterId = UUID.fromString(key.getName());
        Instant due = context.getScheduledFireTime().toInstant();
        clusters.find(clusterId)
                .map(Cluster::name)
                .ifPresent(name -> transaction.executeWithoutResult(status -> {
                    // Read again under the lock, or a schedule that is being changed could be armed in its old form.
                    changes.lock(name);
                    clusters.find(clusterId).ifPresent(cluster -> schedules.fire(key.getGroup(), cluster, due));
                }));
    }
}
