package dev.airdock.server.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.OperationView;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.lifecycle.ReplacePlanner;
import dev.airdock.server.access.Actor;
import dev.airdock.server.clusters.ClusterChanges;
import dev.airdock.server.clusters.Transition;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.operations.Intent;
import dev.airdock.server.operations.Operations;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** Lets one lifecycle operation run on a cluster at a time. */
@Component
@Transactional(propagation = Propagation.MANDATORY)
class Transitions {
    private final Operations operations;
    private final ClusterChanges changes;
    private final TransactionTemplate transaction;

    Transitions(Operations operations, ClusterChanges changes, TransactionTemplate transaction) {
        this.transaction = transaction;
        this.operations = operations;
        this.changes = changes;
    }

    @Transactional(propagation = Propagation.SUPPORTS)
    Optional<OperationView> underWay(Cluster cluster) {
        return operations.running(List.of(cluster.operationId())).values().stream()
                .findFirst();
    }

    /** Takes a request in a transaction, in turn with all others about that name. */
    @Transactional(propagation = Propagation.SUPPORTS)
    OperationView exclusively(String name, Supplier<OperationView> request) {
        return requireNonNull(transaction.execute(status -> {
            changes.lock(name);
            return request.get();
        }));
    }

    static void requireServed(Cluster cluster) {
        if (!cluster.standing().hasServed()) {
            throw Refusal.conflict(
                    "The cluster '" + cluster.name() + "' has never come up. Wait for it, or apply its spec again.");
        }
    }

    /**
     * Begins a change of a cluster that has served. It takes the place only of an operation whose whole wish is stored
     * with the cluster, since it then carries that on too.
     */
    OperationView roll(Actor actor, Cluster cluster, Transition transition) {
        requireServed(cluster);
        underWay(cluster).ifPresent(running -> {
            boolean givesWay = switch (Transition.of(running)) {
                case UPDATE, RESTART, UPGRADE -> true;
                case REPLACE -> hasSuccessor(cluster);
                case CREATE, START, STOP, DELETE -> false;
            };
            if (!givesWay) {
                throw Refusal.conflict("The " + running.kind() + " of '" + cluster.name()
                        + "' is under way. Wait for its operation " + running.id() + ".");
            }
        });
        return begin(actor, cluster, transition, Map.of());
    }

    /** Until then, only the replacement's own operation knows of it. */
    private boolean hasSuccessor(Cluster cluster) {
        return operations.runningIn(lane(cluster.id())).stream()
                .filter(operation -> operation.id().equals(cluster.operationId()))
                .map(operation -> operation.request(ReplacePlanner.Request.class))
                .allMatch(request -> cluster.nodes().stream()
                        .noneMatch(
                                node -> node.id().equals(request.nodeId()) && (node.stays() || !request.sideBySide())));
    }

    private static String lane(UUID clusterId) {
        return "lifecycle/" + clusterId;
    }

    /** The operation of a cluster that is not stored yet. */
    OperationView first(Actor actor, UUID clusterId, String name) {
        return submit(actor, Transition.CREATE, clusterId, name, Map.of());
    }

    /** The newest wish wins: it takes over after the present step of whatever runs. Only a delete gives way to nothing else. */
    OperationView begin(Actor actor, Cluster cluster, Transition transition, Object request) {
        underWay(cluster).ifPresent(running -> {
            if (Transition.of(running) == Transition.DELETE && transition != Transition.DELETE) {
                throw Refusal.conflict("The cluster '" + cluster.name() + "' is being deleted. Wait for its operation "
                        + running.id() + ", then create it again.");
            }
            operations.supersede(running.id(), "The " + transition.kind() + " by " + actor.name() + " took its place.");
        });
        if (transition == Transition.START && cluster.standing().phase() == Standing.Phase.STOPPED) {
            changes.addPySpark(cluster.id());
        }
        OperationView operation = submit(actor, transition, cluster.id(), cluster.name(), request);
        changes.setOperation(cluster.id(), operation.id());
        return operation;
    }

    private OperationView submit(Actor actor, Transition transition, UUID clusterId, String name, Object request) {
        return operations.submit(actor, new Intent(transition.kind(), clusterId, name, lane(clusterId), request));
    }
}
