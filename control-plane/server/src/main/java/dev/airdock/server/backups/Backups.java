package dev.airdock.server.backups;

import dev.airdock.api.BackupView;
import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView;
import dev.airdock.api.Page;
import dev.airdock.api.Role;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.clusters.Fleet;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.operations.Operations;
import dev.airdock.store.BackupStore;
import dev.airdock.store.Manifest;
import dev.airdock.store.Reason;
import dev.airdock.store.Retention;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** What users do with backups. */
@Component
public class Backups {
    private final Audit audit;
    private final BackupIndex index;
    private final BackupClaims claims;
    private final BackupChecks checks;
    private final BackupSweeper sweeper;
    private final BackupStore store;
    private final Fleet fleet;
    private final Operations operations;
    private final TransactionTemplate transaction;

    Backups(
            Audit audit,
            BackupIndex index,
            BackupClaims claims,
            BackupChecks checks,
            BackupSweeper sweeper,
            BackupStore store,
            Fleet fleet,
            Operations operations,
            TransactionTemplate transaction) {
        this.audit = audit;
        this.index = index;
        this.claims = claims;
        this.checks = checks;
        this.sweeper = sweeper;
        this.store = store;
        this.fleet = fleet;
        this.operations = operations;
        this.transaction = transaction;
    }

    /** A blank node's backup would pass for the newest, and be restored in place of the notes. */
    public static boolean canBeTaken(Cluster cluster) {
        return cluster.zeppelinNode().isPresent()
                && cluster.standing().hasServed()
                && cluster.standing().phase() != Standing.Phase.STOPPED
                && !cluster.awaitsNotes();
    }

    public OperationView take(Actor actor, String name) {
        audit.act(actor, Role.OPERATOR, "take backups", name, "");
        Cluster cluster = fleet.withNotebooks(name);
        return operations.submit(actor, BackupOperation.intent(cluster, Reason.REQUEST));
    }

    /** Newest first. A name finds the backups of deleted clusters that had it too. */
    public Page<BackupView> list(Actor actor, @Nullable String cluster, @Nullable String pageToken) {
        String name = Clusters.narrowedTo(cluster);
        audit.read(actor, Role.VIEWER, "list backups", name);
        return Pages.of(
                index.before(Pages.after(pageToken, "~"), actor, name),
                entry -> entry.manifest().id(),
                page -> page.stream().map(Backups::view).toList());
    }

    /** The backup that is being taken, if one is. */
    public List<OperationView> underWay(Actor actor, Cluster cluster) {
        audit.read(actor, Role.VIEWER, "list backups", cluster.name());
        return operations.latest(cluster.id(), BackupOperation.KIND, 1).stream()
                .filter(operation -> operation.state() == OperationState.RUNNING)
                .toList();
    }

    public BackupView get(Actor actor, String id) {
        audit.read(actor, Role.VIEWER, "list backups", clusterOf(id));
        return view(index.find(id).orElseThrow(() -> BackupIndex.unknown(id)));
    }

    /** The zip as the bucket has it, streamed, even if it is damaged. */
    public BackupDownload open(Actor actor, String id) {
        audit.act(actor, Role.OPERATOR, "download backups", clusterOf(id), "backup=" + id);
        Manifest backup = index.existing(id);
        return store.archiveSize(backup)
                .flatMap(length -> store.openArchive(backup).map(bytes -> new BackupDownload(id, bytes, length)))
                .orElseThrow(() -> BackupNotes.zipIsGone(backup));
    }

    public OperationView check(Actor actor, String id) {
        audit.act(actor, Role.OPERATOR, "check backups", clusterOf(id), "backup=" + id);
        return checks.begin(actor, index.existing(id));
    }

    public void delete(Actor actor, String id) {
        audit.act(actor, Role.OPERATOR, "delete backups", clusterOf(id), "backup=" + id);
        Manifest backup = index.existing(id);
        transaction.executeWithoutResult(status -> {
            if (claims.unlistUnclaimed(Set.of(id)).isEmpty()) {
                throw Refusal.conflict("The backup " + id
                        + " is needed by a restore or another operation that has not ended. Delete it afterwards.");
            }
        });
        sweeper.remove(backup);
    }

    private @Nullable String clusterOf(String id) {
        return index.find(id).map(entry -> entry.manifest().cluster()).orElse(null);
    }

    private static BackupView view(Retention.Entry entry) {
        Manifest backup = entry.manifest();
        Manifest.Check check = backup.check();
        return new BackupView(
                backup.id(),
                backup.cluster(),
                backup.clusterId(),
                backup.createdAt(),
                backup.reason().label(),
                backup.noteCount(),
                backup.bytes(),
                backup.sha256(),
                backup.unreadable(),
                entry.deletedNotes(),
                check == null ? null : check.at(),
                check == null ? null : check.damage());
    }
}
