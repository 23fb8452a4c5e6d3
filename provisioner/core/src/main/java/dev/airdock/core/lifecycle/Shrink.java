package dev.airdock.core.lifecycle;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.engines.Cassandra;
import dev.airdock.core.spec.Violation;
import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.RingView;
import dev.airdock.protocol.Service;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** Whether the nodes that stay in a ring can hold what those that leave it have. */
final class Shrink {
    /** What arrives is written once more as it is compacted. */
    private static final int ROOM_PER_MIB = 2;

    private Shrink() {}

    /** For a cluster whose nodes are as its {@link Roster} has them. */
    static List<Violation> objections(Cluster cluster, Map<UUID, AgentState> agents) {
        List<Node> ring = cluster.running(Service.CASSANDRA);
        List<Node> staying = ring.stream().filter(Node::stays).toList();
        Map<Node, Optional<RingView>> leaving = new LinkedHashMap<>();
        ring.stream()
                .filter(node -> !node.stays() && !node.is(Tenure.Stage.JOINING))
                .forEach(node -> leaving.put(node, agent(agents, node).ring()));
        if (leaving.isEmpty() || cluster.standing().ring() == Standing.Ring.NEW) {
            return racks(ring, staying).stream().toList();
        }
        List<RingView> views = ring.stream()
                .flatMap(node -> agent(agents, node).ring().stream())
                .toList();
        Optional<Map<String, Integer>> replication = replication(views);
        if (replication.isEmpty()) {
            return List.of(violation(
                    "Cassandra does not answer, so whether " + staying.size()
                            + " nodes can hold its keyspaces is not known.",
                    "Start the cluster or mend Cassandra first."));
        }
        List<Violation> objections = new ArrayList<>();
        // A node that only gives way to its namesake leaves the ring as large as it was.
        boolean shrinks =
                leaving.keySet().stream().anyMatch(node -> node.tenure().fate() == Tenure.Fate.SURPLUS);
        usersOnly(replication.get()).forEach((keyspace, replicas) -> {
            if (shrinks && replicas > staying.size()) {
                objections.add(violation(
                        "The keyspace %s has a replication factor of %d, and the ring would have %d %s."
                                .formatted(keyspace, replicas, staying.size(), staying.size() == 1 ? "node" : "nodes"),
                        "Keep at least %d Cassandra nodes, or lower the keyspace's replication first."
                                .formatted(replicas)));
            }
        });
        racks(ring, staying).ifPresent(objections::add);
        room(cluster, staying, leaving, agents).ifPresent(objections::add);
        return objections;
    }

    /** Giving up a node that has yet to join can leave two racks too. */
    private static Optional<Violation> racks(List<Node> ring, List<Node> staying) {
        long racks =
                staying.stream().map(node -> node.placement().zone()).distinct().count();
        if (racks != 2 || ring.stream().noneMatch(node -> node.tenure().fate() == Tenure.Fate.SURPLUS)) {
            return Optional.empty();
        }
        return Optional.of(violation(
                "The ring would have %d nodes in two racks. It needs one rack or three, and %s has a replication factor of 3."
                        .formatted(staying.size(), Cassandra.ACCOUNTS),
                "Keep a Cassandra node in each of the three racks."));
    }

    /** Where nodes disagree, as they do just after a change, the higher figure stands. */
    static Optional<Map<String, Integer>> replication(Collection<RingView> views) {
        Map<String, Integer> most = new TreeMap<>();
        views.forEach(
                view -> view.replication().forEach((keyspace, replicas) -> most.merge(keyspace, replicas, Math::max)));
        return most.isEmpty() ? Optional.empty() : Optional.of(most);
    }

    /** Airdock sees to the system's own keyspaces. */
    static Map<String, Integer> usersOnly(Map<String, Integer> replication) {
        Map<String, Integer> users = new TreeMap<>(replication);
        users.keySet().removeAll(Set.of(Cassandra.ACCOUNTS, "system_distributed", "system_traces"));
        return users;
    }

    /** A leaver's rows go to its own rack, if any of that stays. Disks grow before any node leaves. */
    private static Optional<Violation> room(
            Cluster cluster, List<Node> staying, Map<Node, Optional<RingView>> leaving, Map<UUID, AgentState> agents) {
        Map<Node, Long> arriving = new LinkedHashMap<>();
        leaving.forEach((leaver, view) -> {
            List<Node> rack = staying.stream()
                    .filter(node ->
                            node.placement().zone().equals(leaver.placement().zone()))
                    .toList();
            List<Node> heirs = rack.isEmpty() ? staying : rack;
            long load = leaver.tenure().fate() == Tenure.Fate.SURPLUS
                    ? view.map(RingView::loadMiB).orElse(0L)
                    : 0;
            heirs.forEach(heir -> arriving.merge(heir, load / heirs.size(), Long::sum));
        });
        return arriving.entrySet().stream()
                .flatMap(share -> freeMiB(share.getKey(), agents).stream()
                        .map(free -> free + Disks.gainGiB(cluster, share.getKey()) * 1024L)
                        .filter(free -> share.getValue() * ROOM_PER_MIB > free)
                        .map(free -> violation(
                                "%s would receive about %d MiB and needs twice that to compact it, but has %d MiB free."
                                        .formatted(share.getKey().name(), share.getValue(), free),
                                "Grow the disks of the nodes that stay first, or keep more nodes.")))
                .findFirst();
    }

    private static Optional<Long> freeMiB(Node node, Map<UUID, AgentState> agents) {
        return Optional.ofNullable(agent(agents, node).figures())
                .map(HostFigures::diskFreeMiB)
                .or(() -> Optional.ofNullable(node.madeAs().disk()).map(disk -> disk.gib() * 1024L));
    }

    private static AgentState agent(Map<UUID, AgentState> agents, Node node) {
        return agents.getOrDefault(node.id(), AgentState.UNKNOWN);
    }

    private static Violation violation(String cause, String fix) {
        return new Violation("nodeGroups", null, cause, fix);
    }
}
