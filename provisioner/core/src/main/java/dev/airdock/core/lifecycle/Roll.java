package dev.airdock.core.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.engines.Basis;
import dev.airdock.core.operations.Next;
import dev.airdock.protocol.Service;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Restarts what has changed, one node at a time through the gate. No cursor is kept: a service that runs on an old
 * basis is work to do. A node's turn comes only when the same services have come back on those before it.
 */
final class Roll {
    private final BringUpSnapshot snapshot;
    private final Assigner assigner;
    private final Gate gate;
    private final Patience patience;

    /** By node, the services that its turn stops. */
    private final Map<UUID, Set<Service>> due = new HashMap<>();

    Roll(BringUpSnapshot snapshot, Assigner assigner, Gate gate, Patience patience) {
        this.snapshot = snapshot;
        this.assigner = assigner;
        this.gate = gate;
        this.patience = patience;
        for (Node node : snapshot.cluster().nodes()) {
            due.put(node.id(), Refit.isDue(snapshot, node) ? assigner.assigned(node) : assigner.stale(node));
        }
    }

    /**
     * ZooKeeper's leader goes last: a member that has not been restarted since a seat changed hands could not follow
     * that seat's new holder. Spark's goes next to last, which saves an election.
     */
    static Comparator<Node> leadersLast(BringUpSnapshot snapshot) {
        return Comparator.comparing((Node node) -> snapshot.agent(node).leads(Service.ZOOKEEPER))
                .thenComparing(node -> snapshot.agent(node).leads(Service.SPARK_MASTER));
    }

    Optional<Next<LifecycleStep>> next() {
        Comparator<Node> sickFirst = Comparator.comparing(
                        (Node node) -> !snapshot.agent(node).inReach())
                .thenComparing(node -> due(node).stream().allMatch(snapshot.agent(node)::serves));
        return snapshot.cluster().nodes().stream()
                .filter(node -> !due(node).isEmpty())
                .filter(node -> !(node.is(Tenure.Stage.JOINING) && due(node).contains(Service.CASSANDRA)))
                .min(sickFirst.thenComparing(leadersLast(snapshot)))
                .map(this::turn);
    }

    private Next<LifecycleStep> turn(Node node) {
        if (!snapshot.answers(node)) {
            return patience.waitFor("the agent on " + node.name());
        }
        Quorums quorums = new Quorums(snapshot);
        List<Service> live = due(node).stream()
                .filter(service -> !quorums.isDown(node, service))
                .toList();
        return patience.failure()
                .filter(failure -> !live.isEmpty())
                .or(() -> gate.objection(snapshot, node, due(node))
                        .or(() -> straggler(node, live))
                        .map(patience::waitFor))
                .orElseGet(() -> Next.step(
                        Refit.isDue(snapshot, node)
                                ? Refit.begin(snapshot, assigner, node)
                                : assigner.restart(node, due(node))));
    }

    /** A node that has had its turn, or needed none, and on which one of these services does not serve. */
    private Optional<String> straggler(Node node, List<Service> services) {
        // A member that was left alone by a shrinking ensemble has no quorum until its turn, and nor has Spark a
        // leader.
        boolean leftAlone = services.contains(Service.ZOOKEEPER)
                && snapshot.cluster().running(Service.ZOOKEEPER).size() == 1
                && !snapshot.agent(node).serves(Service.ZOOKEEPER);
        List<Service> alike = alike(node, services);
        return snapshot.cluster().nodes().stream()
                .filter(other -> other.stays() && !other.id().equals(node.id()))
                .flatMap(other -> alike.stream()
                        .filter(service -> !(leftAlone && service == Service.SPARK_WORKER))
                        .filter(service ->
                                snapshot.agent(other).assigned(service).isPresent())
                        .filter(service -> !due(other).contains(service)
                                && !snapshot.agent(other).serves(service))
                        .map(service -> service + " on " + other.name()))
                .findFirst();
    }

    /** Masters read the same properties as workers, so a worker that a change has broken holds the masters back too. */
    private List<Service> alike(Node node, List<Service> services) {
        List<String> reasons = assigner.changes(node, Service.SPARK_MASTER);
        boolean shared = services.contains(Service.SPARK_MASTER)
                && reasons.contains(Basis.PROPERTIES)
                && !reasons.contains(Basis.ENSEMBLE);
        return shared
                ? Stream.concat(services.stream(), Stream.of(Service.SPARK_WORKER))
                        .toList()
                : services;
    }

    private Set<Service> due(Node node) {
        return requireNonNull(due.get(node.id()));
    }
}
