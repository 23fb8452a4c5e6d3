package dev.airdock.core.lifecycle;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Launch;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Successor;
import dev.airdock.core.machines.Machine;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Gives back what a create that failed or was cancelled had taken. The cluster's record stays, ready for another try. A
 * local cluster frees its memory and keeps its folders, which cost nothing and hold its logs.
 */
public final class ReleasePlanner {
    private static final int MOST_CONSOLES = 3;

    /**
     * All that a release is planned from.
     *
     * @param inReach the nodes whose agents are connected
     */
    public record Snapshot(Cluster cluster, Map<UUID, Machine> machines, Set<UUID> inReach, Instant changedAt) {}

    private ReleasePlanner() {}

    public static Decision<LifecycleStep> next(Snapshot snapshot, Instant now) {
        Cluster cluster = snapshot.cluster();
        if (cluster.standing().hasServed()) {
            return new Decision<>(Next.done(), List.of());
        }
        Removal removal = new Removal(cluster, snapshot.machines(), snapshot.changedAt(), now);
        Next<LifecycleStep> next = (cluster.inCloud() ? retire(snapshot) : powerOff(snapshot))
                .or(() -> removal.forget(cluster.retired()))
                .or(removal::clearSite)
                .orElse(Next.done());
        return new Decision<>(next, List.of(Progress.of("release machines", next)));
    }

    private static Optional<Next<LifecycleStep>> powerOff(Snapshot snapshot) {
        return Steps.of(snapshot.machines().entrySet().stream()
                .filter(machine -> machine.getValue().power() != Machine.Power.OFF)
                .map(machine -> new LifecycleStep.PowerOff(machine.getKey())));
    }

    /** A machine whose agent never came has only its console to say why, so those consoles are kept first. */
    private static Optional<Next<LifecycleStep>> retire(Snapshot snapshot) {
        Cluster cluster = snapshot.cluster();
        List<Node> used = cluster.nodes().stream()
                .filter(node -> !node.launch().equals(Launch.first(cluster.isSpot(node))))
                .toList();
        List<UUID> consoles = used.stream()
                .map(Node::id)
                .filter(snapshot.machines()::containsKey)
                .sorted(Comparator.comparing(snapshot.inReach()::contains))
                .limit(MOST_CONSOLES)
                .toList();
        List<Successor> successors =
                used.stream().map(node -> Successor.afresh(cluster, node)).toList();
        return used.isEmpty() ? Optional.empty() : Steps.one(new LifecycleStep.Abandon(successors, consoles));
    }
}
