package dev.airdock.server.snapshots;

import dev.airdock.core.snapshots.SnapshotManifest;
import dev.airdock.server.backups.BackupSettings;
import dev.airdock.server.signals.Locks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Removes the pieces that no snapshot needs. They are first condemned, in the database, at a moment when none of the
 * cluster's snapshots runs and none has run since they were chosen. A later snapshot does not use what is condemned, so
 * the removal itself may be slow, repeated or late.
 */
@Component
class SnapshotSweeper {
    private static final Logger LOG = LoggerFactory.getLogger(SnapshotSweeper.class);

    /** An operation that was superseded may still be writing its manifest, for as long as it has its lease. */
    private static final String RUNS = """
            select from snapshot_run run join operation on operation.id = run.operation_id
            where (operation.state = 'RUNNING' or operation.lease_until > now())""";

    private final JdbcClient jdbc;
    private final SnapshotBucket bucket;
    private final SnapshotIndex index;
    private final TransactionTemplate transaction;

    SnapshotSweeper(JdbcClient jdbc, SnapshotBucket bucket, SnapshotIndex index, TransactionTemplate transaction) {
        this.jdbc = jdbc;
        this.bucket = bucket;
        this.index = index;
        this.transaction = transaction;
    }

    void sweepAfter(Duration pause, UUID clusterId) {
        jdbc.sql("insert into snapshot_sweep (cluster_id, due_at) values (?, now() + ? * interval '1 s')")
                .params(clusterId, pause.toSeconds())
                .update();
    }

    /** Holds condemnation off until the transaction, which records a snapshot's run, has ended. */
    void lock(UUID clusterId) {
        Locks.hold(jdbc, "snapshots/" + clusterId);
    }

    /** Read it before listing the bucket: a key leaves this set only once its object has gone. */
    Set<String> condemned(UUID clusterId) {
        return jdbc.sql("select key from snapshot_litter where cluster_id = ?")
                .param(clusterId)
                .query(String.class)
                .set();
    }

    /** Taking a sweep puts it off, so replicas do not double it, and one that fails is tried again. */
    @Scheduled(fixedDelayString = BackupSettings.LOOK_EVERY)
    void look() {
        record Due(long position, UUID clusterId) {}
        jdbc
                .sql("update snapshot_sweep sweep set due_at = now() + interval '10 min' where due_at <= now()"
                        + " and not exists (" + RUNS + " and run.cluster_id = sweep.cluster_id)"
                        + " returning position, cluster_id")
                .query(Due.class)
                .list()
                .stream()
                .collect(Collectors.groupingBy(Due::clusterId, Collectors.mapping(Due::position, Collectors.toList())))
                .forEach((clusterId, positions) -> {
                    try {
                        if (sweep(clusterId)) {
                            jdbc.sql("delete from snapshot_sweep where position in (:done)")
                                    .param("done", positions)
                                    .update();
                        }
                    } catch (RuntimeException e) {
                        LOG.warn("Could not sweep the snapshots of the cluster {} yet: {}", clusterId, e.toString());
                    }
                });
    }

    /** Returns false if a snapshot came in its way. */
    boolean sweep(UUID clusterId) {
        Set<UUID> runs = runs(clusterId);
        if (isRunning(clusterId)) {
            return false;
        }
        Map<Boolean, List<SnapshotManifest>> known = index.of(clusterId);
        List<SnapshotManifest> unlisted = known.getOrDefault(false, List.of());
        List<SnapshotManifest> kept = new ArrayList<>(known.getOrDefault(true, List.of()));
        unlisted.forEach(bucket::deleteManifest);
        Set<String> ids = Stream.concat(kept.stream(), unlisted.stream())
                .map(SnapshotManifest::id)
                .collect(Collectors.toSet());
        for (Optional<SnapshotManifest> other : bucket.others(clusterId, ids)) {
            SnapshotManifest found = other.orElseThrow(
                    () -> new IllegalStateException("a manifest cannot be read, so what it needs is not known"));
            index.add(found);
            kept.add(found);
        }
        List<String> litter = bucket.unneeded(clusterId, kept, horizon(clusterId));
        if (!Boolean.TRUE.equals(transaction.execute(status -> condemn(clusterId, runs, litter, unlisted)))) {
            return false;
        }
        for (String key : condemned(clusterId)) {
            bucket.deletePiece(key);
            jdbc.sql("delete from snapshot_litter where key = ?").param(key).update();
        }
        return true;
    }

    private boolean condemn(UUID clusterId, Set<UUID> runs, List<String> litter, List<SnapshotManifest> unlisted) {
        lock(clusterId);
        if (!runs.containsAll(runs(clusterId))) {
            return false;
        }
        jdbc.sql("insert into snapshot_litter (key, cluster_id) select unnest(:keys), :cluster on conflict do nothing")
                .param("keys", litter.toArray(String[]::new))
                .param("cluster", clusterId)
                .update();
        jdbc.sql("delete from snapshot where id = any(:ids)")
                .param("ids", unlisted.stream().map(SnapshotManifest::id).toArray(String[]::new))
                .update();
        return true;
    }

    /** The newest snapshot that this database knows of. What is newer may be another installation's, and under way. */
    private String horizon(UUID clusterId) {
        return jdbc.sql("""
                        select coalesce(max(id), '') from (
                            select id from snapshot where cluster_id = :cluster
                            union all select snapshot_id from snapshot_run where cluster_id = :cluster) known""").param("cluster", clusterId).query(String.class).single();
    }

    /** Old ones are forgotten with their operations, so a count would not show a new one. */
    private Set<UUID> runs(UUID clusterId) {
        return jdbc.sql("select operation_id from snapshot_run where cluster_id = ?")
                .param(clusterId)
                .query((row, number) -> row.getObject(1, UUID.class))
                .set();
    }

    private boolean isRunning(UUID clusterId) {
        return jdbc.sql("select exists (" + RUNS + " and run.cluster_id = ?)")
                .param(clusterId)
                .query(Boolean.class)
                .single();
    }
}
