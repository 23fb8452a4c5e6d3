package dev.airdock.server.snapshots;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.ClusterView;
import dev.airdock.api.OperationView;
import dev.airdock.api.Page;
import dev.airdock.api.Role;
import dev.airdock.api.SnapshotRestoreRequest;
import dev.airdock.api.SnapshotView;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.snapshots.SnapshotManifest;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.ClusterChanges;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.operations.Operations;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** What users do with snapshots. */
@Component
public class Snapshots {
    private static final String LIST = "list snapshots";
    private static final String RESTORE = "restore snapshots";

    private final Audit audit;
    private final Clusters clusters;
    private final ClusterChanges changes;
    private final Rings rings;
    private final SnapshotIndex index;
    private final SnapshotBucket bucket;
    private final SnapshotSweeper sweeper;
    private final SnapshotRestoreOperation restores;
    private final Operations operations;
    private final TransactionTemplate transaction;

    Snapshots(
            Audit audit,
            Clusters clusters,
            ClusterChanges changes,
            Rings rings,
            SnapshotIndex index,
            SnapshotBucket bucket,
            SnapshotSweeper sweeper,
            SnapshotRestoreOperation restores,
            Operations operations,
            TransactionTemplate transaction) {
        this.audit = audit;
        this.clusters = clusters;
        this.changes = changes;
        this.rings = rings;
        this.index = index;
        this.bucket = bucket;
        this.sweeper = sweeper;
        this.restores = restores;
        this.operations = operations;
        this.transaction = transaction;
    }

    /** Whether the cluster has a ring of which one can be taken, or into which one can be restored. */
    public static boolean canBeTaken(Cluster cluster) {
        return Rings.isUp(cluster);
    }

    public OperationView take(Actor actor, String name) {
        audit.act(actor, Role.OPERATOR, "take snapshots", name, "");
        Cluster cluster = rings.named(name);
        return requireNonNull(transaction.execute(status -> {
            changes.lock(name);
            if (operations.isRunning(cluster.id(), SnapshotRestoreOperation.KIND)) {
                throw Refusal.conflict("A snapshot is being restored into '" + name
                        + "', so a new one would hold only a part of the rows. Wait for the restore to end.");
            }
            return operations.submit(actor, SnapshotOperation.intent(cluster, SnapshotManifest.Reason.REQUEST));
        }));
    }

    /** Newest first. A name finds the snapshots of deleted clusters that had it too. */
    public Page<SnapshotView> list(Actor actor, @Nullable String cluster, @Nullable String pageToken) {
        String name = Clusters.narrowedTo(cluster);
        audit.read(actor, Role.VIEWER, LIST, name);
        return Pages.of(
                index.before(Pages.after(pageToken, "~"), actor, name),
                SnapshotManifest::id,
                page -> page.stream().map(Snapshots::view).toList());
    }

    public SnapshotView get(Actor actor, String id) {
        audit.read(actor, Role.VIEWER, LIST, clusterOf(id));
        return view(index.existing(id));
    }

    /** Of that cluster itself, and not of a namesake. */
    public Optional<SnapshotView> newest(Actor actor, ClusterView cluster) {
        audit.read(actor, Role.VIEWER, LIST, cluster.name());
        return index.newest(cluster.id()).map(Snapshots::view);
    }

    /** The snapshots and restores that run or wait their turn. */
    public List<OperationView> underWay(Actor actor, Cluster cluster) {
        audit.read(actor, Role.VIEWER, LIST, cluster.name());
        return operations.runningOn(actor, List.of(cluster.id())).getOrDefault(cluster.id(), Map.of()).values().stream()
                .filter(operation -> operation.kind().startsWith(SnapshotOperation.KIND))
                .sorted(Comparator.comparing(OperationView::createdAt))
                .toList();
    }

    /** The names of the clusters into which the actor could restore that snapshot now. */
    public List<String> targets(Actor actor, String id) {
        audit.read(actor, Role.OPERATOR, RESTORE, clusterOf(id));
        return clusters.all().stream()
                .filter(Rings::isUp)
                .map(Cluster::name)
                .filter(actor::sees)
                .sorted()
                .toList();
    }

    /** Restoring shows the rows to the target's users, so it also takes rights where they came from. */
    public OperationView restore(Actor actor, String name, SnapshotRestoreRequest request) {
        String id = request.snapshotId();
        audit.act(actor, Role.OPERATOR, RESTORE, name, "snapshot=" + id);
        if (id == null) {
            throw Refusal.invalid("snapshotId", null, "It is missing.", "List the snapshots to find an id.");
        }
        SnapshotManifest snapshot = index.existing(id);
        audit.read(actor, Role.OPERATOR, "restore snapshots taken", snapshot.cluster());
        var wish = new SnapshotRestoreOperation.Request(id, keyspaces(snapshot, request.keyspaces()));
        Cluster cluster = rings.named(name);
        return requireNonNull(transaction.execute(status -> {
            changes.lock(name);
            // Whether this one may take over that one's tables depends on how that one ends.
            if (operations.isRunning(cluster.id(), SnapshotRestoreOperation.KIND)) {
                throw Refusal.conflict(
                        "A snapshot is being restored into '" + name + "'. Wait for that, or cancel it.");
            }
            index.hold(id);
            OperationView operation = operations.submit(actor, SnapshotRestoreOperation.intent(cluster, wish));
            restores.claim(operation.id(), cluster.id(), id);
            return operation;
        }));
    }

    public void delete(Actor actor, String id) {
        audit.act(actor, Role.OPERATOR, "delete snapshots", clusterOf(id), "snapshot=" + id);
        SnapshotManifest snapshot = index.existing(id);
        transaction.executeWithoutResult(status -> {
            if (!index.unlist(id)) {
                throw Refusal.conflict("The snapshot " + id
                        + " is needed by a restore or another operation that has not ended. Delete it afterwards.");
            }
            sweeper.sweepAfter(Duration.ZERO, snapshot.clusterId());
        });
        bucket.deleteManifest(snapshot);
    }

    private static List<String> keyspaces(SnapshotManifest snapshot, @Nullable List<String> wanted) {
        List<String> saved = snapshot.keyspaces().stream()
                .map(SnapshotManifest.Keyspace::name)
                .toList();
        if (wanted == null) {
            return saved;
        }
        if (wanted.isEmpty() || wanted.stream().anyMatch(Objects::isNull)) {
            throw Refusal.invalid("keyspaces", null, "It names no keyspace.", "Choose some, or restore all.");
        }
        for (String keyspace : wanted) {
            if (!saved.contains(keyspace)) {
                throw Refusal.invalid(
                        "keyspaces",
                        keyspace,
                        "The snapshot has no keyspace '" + keyspace + "'.",
                        saved.isEmpty() ? "It has none at all." : "Choose among " + String.join(", ", saved) + ".");
            }
        }
        return wanted.stream().distinct().toList();
    }

    private @Nullable String clusterOf(String id) {
        return index.find(id).map(SnapshotManifest::cluster).orElse(null);
    }

    private static SnapshotView view(SnapshotManifest snapshot) {
        return new SnapshotView(
                snapshot.id(),
                snapshot.cluster(),
                snapshot.clusterId(),
                snapshot.createdAt(),
                snapshot.reason().name().toLowerCase(Locale.ROOT),
                snapshot.bytes(),
                snapshot.sentBytes(),
                snapshot.nodes().size(),
                snapshot.absent(),
                snapshot.keyspaces().stream()
                        .map(keyspace -> new SnapshotView.SavedKeyspace(
                                keyspace.name(), keyspace.tableCount(), keyspace.bytes(), keyspace.replication()))
                        .toList());
    }
}
