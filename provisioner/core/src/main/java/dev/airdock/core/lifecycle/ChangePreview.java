package dev.airdock.core.lifecycle;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Roster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.engines.Basis;
import dev.airdock.core.placement.Placement;
import dev.airdock.core.sizing.ClusterPlan;
import dev.airdock.core.spec.InvalidSpecException;
import dev.airdock.core.spec.NodeGroup;
import dev.airdock.core.spec.Violation;
import dev.airdock.protocol.RingView;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What bringing a cluster to its spec has yet to do. It is worked out by the rules that the planner follows.
 *
 * @param restarts of the nodes that stay and keep their type; a resized node restarts all that it runs
 * @param moves the services that a node which stays takes on or gives up
 * @param refusals why Cassandra's data forbids it; if there are any, the spec must not be applied
 */
public record ChangePreview(
        List<Node> added,
        List<Node> removed,
        List<Resize> resized,
        List<Resize> disks,
        List<Restart> restarts,
        List<Move> moves,
        BigDecimal hourlyCostAfterUsd,
        List<String> warnings,
        List<Violation> refusals) {
    public record Resize(String node, String from, String to) {}

    public record Restart(String node, Service service, List<String> reasons) {
        /** One of the reasons, which are the names of a {@link Basis}'s inputs, as a person would say it. */
        public static String inWords(String reason) {
            return switch (reason) {
                case Basis.ASKED -> "a restart was asked for";
                case Basis.ENSEMBLE -> "ZooKeeper's members change";
                case Basis.PROPERTIES -> "properties change";
                case "memory" -> "memory is sized anew";
                case "executors" -> "executors are sized anew";
                case "interpreters" -> "interpreters' settings change";
                case "catalogs" -> "catalogs change";
                case "version" -> "a newer release";
                case "masters" -> "every Spark master moves";
                default -> "a change of " + reason;
            };
        }
    }

    public record Move(String node, Service service, boolean gained) {}

    /**
     * Works it out.
     *
     * @param wanted the same cluster, {@link Cluster#wanting} something else; or itself, to see what is left undone
     */
    public static ChangePreview of(Cluster present, Cluster wanted, Map<UUID, AgentState> agents) {
        Cluster rostered = wanted.with(Roster.of(wanted));
        Cluster settled = wanted.with(rostered.nodes().stream()
                .filter(Node::stays)
                .map(node -> node.with(node.tenure()
                        .at(Tenure.Stage.MEMBER)
                        .awaiting(node.tenure().awaits(), false)))
                .toList());
        ClusterPlan plan = wanted.plan();
        Basis basis = new Basis(settled, plan);
        List<Resize> resized = new ArrayList<>();
        List<Resize> disks = new ArrayList<>();
        List<Restart> restarts = new ArrayList<>();
        List<Move> moves = new ArrayList<>();
        for (int i = 0; i < settled.nodes().size(); i++) {
            Node node = settled.nodes().get(i);
            if (node.found() == null) {
                continue;
            }
            NodeGroup group = wanted.groupOf(node);
            if (Disks.isTooSmall(wanted, node)) {
                disks.add(new Resize(node.name(), String.valueOf(node.madeAs().disk()), String.valueOf(group.disk())));
            }
            Node before = present.node(node.id());
            Stream.of(Service.values())
                    .filter(service -> before.holds(service) != node.holds(service))
                    .forEach(service -> moves.add(new Move(node.name(), service, node.holds(service))));
            if (!node.instanceType().equals(group.instanceType())) {
                resized.add(new Resize(node.name(), node.instanceType(), group.instanceType()));
                continue;
            }
            for (ServiceSpec spec :
                    agents.getOrDefault(node.id(), AgentState.UNKNOWN).assigned()) {
                List<String> reasons = node.holds(spec.service())
                        ? Basis.changes(
                                spec.basis(), basis.of(node, plan.nodes().get(i), spec.service(), wanted.runtimes()))
                        : List.of();
                if (!reasons.isEmpty()) {
                    restarts.add(new Restart(node.name(), spec.service(), reasons));
                }
            }
        }
        boolean stopped = present.standing().phase() == Standing.Phase.STOPPED;
        List<String> warnings = new ArrayList<>();
        if (!stopped) {
            warnings.addAll(outages(settled, resized, restarts, agents));
        }
        zeppelinsMove(present, rostered, settled).ifPresent(warnings::add);
        if (!disks.isEmpty()) {
            warnings.add("A disk that has grown cannot shrink again.");
        }
        if (!wanted.spec().equals(present.spec())) {
            List<String> known = knownWarnings(present);
            plan.warnings().stream().filter(warning -> !known.contains(warning)).forEach(warnings::add);
        }
        return new ChangePreview(
                settled.nodes().stream().filter(node -> node.found() == null).toList(),
                rostered.nodes().stream().filter(node -> !node.stays()).toList(),
                List.copyOf(resized),
                List.copyOf(disks),
                stopped ? List.of() : List.copyOf(restarts),
                List.copyOf(moves),
                plan.hourlyCostUsd(),
                List.copyOf(warnings),
                givesUpMore(present, rostered) ? Shrink.objections(rostered, agents) : List.of());
    }

    public boolean isEmpty() {
        return Stream.of(added, removed, resized, disks, restarts, moves).allMatch(List::isEmpty);
    }

    /** What sizing says of the cluster as it is, which is no news. A spec that does not fit must still be mendable. */
    private static List<String> knownWarnings(Cluster present) {
        try {
            return present.plan().warnings();
        } catch (InvalidSpecException tooSmall) {
            return List.of();
        }
    }

    /** What an earlier change gave up is the planner's to guard. It must not stand in the way of a spec that mends. */
    private static boolean givesUpMore(Cluster present, Cluster rostered) {
        return rostered.nodes().stream()
                .anyMatch(node -> !node.stays()
                        && node.holds(Service.CASSANDRA)
                        && present.node(node.id()).stays());
    }

    private static Optional<String> zeppelinsMove(Cluster present, Cluster rostered, Cluster settled) {
        return present.zeppelinNode()
                .filter(holder -> !rostered.node(holder.id()).stays())
                .map(holder -> settled.zeppelinNode()
                        .map(heir ->
                                "Zeppelin moves to " + heir.name() + " with its notes, and running paragraphs end.")
                        .orElse("No node will run Zeppelin. Its notes stay only in their backups."));
    }

    /** What users will notice although only one node is down at a time. */
    private static List<String> outages(
            Cluster settled, List<Resize> resized, List<Restart> restarts, Map<UUID, AgentState> agents) {
        Predicate<Service> stops = service -> restarts.stream().anyMatch(restart -> restart.service() == service)
                || settled.running(service).stream()
                        .anyMatch(node -> resized.stream()
                                .anyMatch(resize -> resize.node().equals(node.name())));
        List<String> warnings = new ArrayList<>();
        if (stops.test(Service.CASSANDRA) && settled.ring().size() < Placement.SPREAD) {
            warnings.add("A ring of fewer than three nodes has no quorum while one of them restarts.");
        } else if (stops.test(Service.CASSANDRA)) {
            List<RingView> views = agents.values().stream()
                    .flatMap(agent -> agent.ring().stream())
                    .toList();
            Shrink.usersOnly(Shrink.replication(views).orElse(Map.of())).forEach((keyspace, replicas) -> {
                if (replicas > 0 && replicas < Placement.SPREAD) {
                    warnings.add("The keyspace " + keyspace + " has a replication factor of " + replicas
                            + ", so some of its rows have no quorum while a node restarts.");
                }
            });
        }
        if (stops.test(Service.ZEPPELIN)) {
            warnings.add("Zeppelin restarts: running paragraphs end, and notes lose their variables.");
        }
        return warnings;
    }
}
