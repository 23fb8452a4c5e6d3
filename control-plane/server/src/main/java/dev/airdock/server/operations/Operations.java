package dev.airdock.server.operations;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView;
import dev.airdock.api.Page;
import dev.airdock.api.Role;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.access.ClusterFilter;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Records, finds and cancels operations. */
@Component
@Transactional
public class Operations {
    private final Audit audit;
    private final OperationRows rows;
    private final OperationQueue queue;
    private final Ledger ledger;
    private final Kinds kinds;
    private final Signals signals;
    private final Clock clock;

    Operations(
            Audit audit,
            OperationRows rows,
            OperationQueue queue,
            Ledger ledger,
            Kinds kinds,
            Signals signals,
            Clock clock) {
        this.audit = audit;
        this.rows = rows;
        this.queue = queue;
        this.ledger = ledger;
        this.kinds = kinds;
        this.signals = signals;
        this.clock = clock;
    }

    /** Records the intent. Work begins when the caller's transaction commits. */
    public OperationView submit(Actor actor, Intent intent) {
        OperationRow row = rows.saveAndFlush(OperationRow.of(intent, actor, clock.instant()));
        signals.send(Topic.OPERATION_DUE, row.id);
        ledger.announce(row);
        return row.toView();
    }

    /**
     * Has the cluster's operations planned again. Call it before the write that they should see, in the same transaction:
     * a step locks its operation first too, and one order of locks cannot deadlock.
     */
    public void wake(UUID clusterId) {
        wake(Set.of(clusterId));
    }

    public void wake(Set<UUID> clusterIds) {
        queue.wake(clusterIds);
    }

    /** Ends the operation, if it still runs, so that a newer one can take its lane after its present step. */
    public void supersede(UUID id, String reason) {
        ledger.overrule(id, OperationState.CANCELLED, reason);
    }

    /** Ends, as failed, an operation that has been submitted only to be on record. */
    public void fail(UUID id, String reason) {
        ledger.overrule(id, OperationState.FAILED, reason);
    }

    /** Removes an operation that has ended, and that nothing refers to any more. */
    public void forget(UUID id) {
        rows.deleteById(id);
    }

    /** Puts the operation in another lane, at the place that its age gives it, or in none. Call it under its lease. */
    public void move(UUID id, @Nullable String lane) {
        rows.findById(id).orElseThrow().lane = lane;
    }

    /** Has the lane's oldest operation planned again. Call it after the write that it should see, and under no lease. */
    public void wakeFirstIn(String lane) {
        rows.findFirstByLaneAndStateOrderByPosition(lane, OperationState.RUNNING)
                .ifPresent(row -> queue.wakeOne(row.id));
    }

    /** Keeps logs, by node, with an operation that is being given up. Call it under that operation's lease. */
    public void keepLogs(UUID id, Map<String, String> logs) {
        if (!logs.isEmpty()) {
            OperationRow row = rows.findById(id).orElseThrow();
            row.result = Map.of(OperationView.LOGS, logs);
            row.error += "\nThe machines' consoles were kept; see `airdock operations show " + id + "`.";
        }
    }

    /** Those of the operations that still run. */
    public Map<UUID, OperationView> running(Collection<UUID> ids) {
        return rows.findByIdInAndState(ids, OperationState.RUNNING).stream()
                .collect(Collectors.toMap(row -> row.id, OperationRow::toView));
    }

    /** Those of the operations that exist, by id. */
    public Map<UUID, OperationView> find(Collection<UUID> ids) {
        return rows.findAllById(ids).stream().collect(Collectors.toMap(row -> row.id, OperationRow::toView));
    }

    /** Those of the operations that failed or were cancelled. */
    public Map<UUID, OperationView> unsuccessful(Collection<UUID> ids) {
        return rows.findByIdInAndStateIn(ids, List.of(OperationState.FAILED, OperationState.CANCELLED)).stream()
                .collect(Collectors.toMap(row -> row.id, OperationRow::toView));
    }

    /** Newest first. */
    public List<OperationView> latest(UUID clusterId, String kind, int most) {
        return rows.findByClusterIdAndKindOrderByPositionDesc(clusterId, kind, Limit.of(most)).stream()
                .map(OperationRow::toView)
                .toList();
    }

    /** The operations that run or wait in the lane, oldest first. */
    public List<Operation> runningIn(String lane) {
        return rows.findByLaneAndStateOrderByPosition(lane, OperationState.RUNNING).stream()
                .map(OperationRow::toOperation)
                .toList();
    }

    /** The running operations of those clusters, but for kinds that are listed apart: by the cluster's id, and then by their own. */
    public Map<UUID, Map<UUID, OperationView>> runningOn(Actor actor, Collection<UUID> clusterIds) {
        return rows
                .findByClusterIdInAndStateAndKindNotIn(clusterIds, OperationState.RUNNING, kinds.listedApart())
                .stream()
                .collect(Collectors.groupingBy(
                        row -> requireNonNull(row.clusterId),
                        Collectors.toMap(row -> row.id, row -> view(actor, row))));
    }

    /** A cluster's newest few, without the routine work that the control plane began and that went well. */
    @Transactional(readOnly = true)
    public List<OperationView> notable(Actor actor, Operation.Subject cluster, int most) {
        audit.read(actor, Role.VIEWER, "see operations", cluster.name());
        return rows
                .findNotable(cluster.name(), cluster.id(), Actor.SYSTEM.name(), kinds.listedApart(), Limit.of(most))
                .stream()
                .map(row -> view(actor, row))
                .toList();
    }

    public boolean isRunning(UUID clusterId, String kind) {
        return rows.existsByClusterIdAndKindAndState(clusterId, kind, OperationState.RUNNING);
    }

    public OperationView get(Actor actor, UUID id) {
        OperationRow row = rows.findById(id).orElseThrow(() -> unknown(id));
        if (!actor.sees(row.clusterName)) {
            audit.act(actor, Role.VIEWER, "see operations", row.clusterName, "operation=" + id);
        }
        return view(actor, row);
    }

    @Transactional(readOnly = true)
    public Page<OperationView> list(Actor actor, @Nullable String cluster, @Nullable String pageToken) {
        audit.read(actor, Role.VIEWER, "see operations", cluster);
        long before = Pages.after(pageToken, Long.MAX_VALUE, Long::valueOf);
        List<String> names = ClusterFilter.of(actor, cluster).names();
        return Pages.of(
                names == null
                        ? rows.findByPositionLessThanOrderByPositionDesc(before, Pages.LOOK_AHEAD)
                        : rows.findByClusterNameInAndPositionLessThanOrderByPositionDesc(
                                names, before, Pages.LOOK_AHEAD),
                row -> Long.toString(row.position),
                page -> page.stream().map(row -> view(actor, row)).toList());
    }

    /** Whether {@link #cancel} would have an effect. */
    @Transactional(propagation = Propagation.SUPPORTS)
    public boolean mayCancel(Actor actor, OperationView operation) {
        OperationKind<?, ?> kind = kinds.named(operation.kind());
        return operation.state() == OperationState.RUNNING
                && kind.isCancellable()
                && !kind.isPastCancelling(operation.id())
                && actor.may(cancelling(actor, kind, operation.requestedBy()), operation.cluster());
    }

    /** Asks for the operation to end after its present step. */
    public OperationView cancel(Actor actor, UUID id) {
        OperationRow row = rows.findLockedById(id).orElseThrow(() -> unknown(id));
        OperationKind<?, ?> kind = kinds.named(row.kind);
        audit.act(
                actor,
                cancelling(actor, kind, row.requestedBy),
                "cancel a " + row.kind,
                row.clusterName,
                "operation=" + id);
        if (row.isRunning()) {
            if (!kind.isCancellable() || kind.isPastCancelling(id)) {
                throw Refusal.conflict("A " + row.kind + " cannot be left half done. Wait for it to end.");
            }
            row.cancelRequested = true;
            queue.wakeOne(row.id);
        }
        return view(actor, row);
    }

    private OperationView view(Actor actor, OperationRow row) {
        boolean withheld =
                kinds.isPersonal(row.kind) && !row.requestedBy.equals(actor.name()) && !actor.has(Role.ADMIN);
        return withheld ? row.toOutline() : row.toView();
    }

    private static Role cancelling(Actor actor, OperationKind<?, ?> kind, String requestedBy) {
        return kind.isPersonal() && !requestedBy.equals(actor.name()) ? Role.OPERATOR : kind.role();
    }

    private static Refusal unknown(UUID id) {
        return Refusal.notFound("There is no operation " + id + ". List the operations to find its id.");
    }
}
