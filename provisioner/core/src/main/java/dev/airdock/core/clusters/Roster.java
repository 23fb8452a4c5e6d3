package dev.airdock.core.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.core.placement.PlacedNode;
import dev.airdock.core.placement.Placement;
import dev.airdock.core.placement.RingTokens;
import dev.airdock.core.spec.Engine;
import dev.airdock.core.spec.NodeGroup;
import dev.airdock.protocol.Service;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which nodes a cluster keeps, gives up and gains to match its spec. It moves as little as it can, and the
 * roster of its own result is that result.
 */
public final class Roster {
    private final Cluster cluster;
    private final ToIntFunction<Node> worth;
    private final Map<UUID, Node> nodes = new LinkedHashMap<>();
    private final Set<String> names = new HashSet<>();

    private Roster(Cluster cluster, ToIntFunction<Node> worth) {
        this.cluster = cluster;
        this.worth = worth;
        cluster.nodes().forEach(node -> nodes.put(node.id(), node));
        cluster.allNodes().forEach(node -> names.add(node.name()));
    }

    public static List<Node> of(Cluster cluster) {
        return of(cluster, node -> 0);
    }

    /** Its nodes with their fates and roles, and then the new ones, whose ids only stand in until they are stored. */
    public static List<Node> of(Cluster cluster, ToIntFunction<Node> worth) {
        Roster roster = new Roster(cluster, worth);
        roster.giveUpSurplus();
        List<String> racks = roster.racks();
        Comparator<NodeGroup> ringFirst = Comparator.comparing(group -> !group.runs(Engine.CASSANDRA));
        cluster.spec().nodeGroups().stream()
                .sorted(ringFirst.thenComparing(NodeGroup::spot))
                .forEach(group -> roster.fill(group, racks));
        return Roles.assign(
                cluster.spec(),
                roster.nodes.values().stream().map(roster::asWanted).toList());
    }

    /** The zones in which the ring may grow. */
    private List<String> racks() {
        List<Node> ring = cluster.running(Service.CASSANDRA);
        List<Node> staying = stayingRing();
        List<String> spread = Stream.concat(zones(ring), cluster.site().zones().stream())
                .distinct()
                .limit(Placement.SPREAD)
                .toList();
        return spread.size() == Placement.SPREAD && spreads(ring, staying)
                ? spread
                : List.of(zones(staying).findFirst().orElse(spread.get(0)));
    }

    private boolean spreads(List<Node> ring, List<Node> staying) {
        if (zones(staying).distinct().count() > 1) {
            return true;
        }
        int wanted = wantedRing();
        if (zones(ring).distinct().count() > 1) {
            // It is drawing back into one rack, and spreads again only with a node for each of the other two.
            return wanted - Math.max(1, staying.size()) >= Placement.SPREAD - 1;
        }
        // A ring in one rack stays there, since the first node of another would take a copy of everything. One of fewer
        // than three nodes has no more than that anywhere, and spreads if it comes out even.
        return ring.size() < Placement.SPREAD
                && wanted >= Placement.SPREAD
                && wanted > Placement.SPREAD * (ring.size() - 1);
    }

    private int wantedRing() {
        return cluster.spec().nodeGroups().stream()
                .filter(group -> group.runs(Engine.CASSANDRA))
                .mapToInt(cluster::count)
                .sum();
    }

    private void giveUpSurplus() {
        Set<String> groups =
                cluster.spec().nodeGroups().stream().map(NodeGroup::name).collect(Collectors.toSet());
        for (Node node : cluster.nodes()) {
            if (node.stays() && !groups.contains(node.placement().group())) {
                setFate(node, Tenure.Fate.SURPLUS);
            }
        }
        for (NodeGroup group : cluster.spec().nodeGroups()) {
            for (int excess = staying(group).size() - cluster.count(group); excess > 0; excess--) {
                setFate(firstToGo(group), Tenure.Fate.SURPLUS);
            }
        }
    }

    /** Racks stay even. Within that, it is the node that has least to hand over, and of those the newest. */
    private Node firstToGo(NodeGroup group) {
        List<Node> candidates = staying(group);
        Map<String, Long> population = population(group);
        Comparator<Node> fullestZone = Comparator.comparing(
                node -> population.getOrDefault(node.placement().zone(), 0L));
        Comparator<Node> leastHeld = Comparator.comparing((Node node) -> !node.holds(Service.ZEPPELIN))
                .thenComparing(node -> !node.holds(Service.ZOOKEEPER))
                .thenComparing(node -> node.tenure().replaces() == null)
                .thenComparing(node -> node.found() == null || node.is(Tenure.Stage.JOINING))
                .thenComparing(node -> -worth.applyAsInt(node));
        Comparator<Node> order = group.runs(Engine.CASSANDRA)
                ? fullestZone.thenComparing(leastHeld)
                : leastHeld.thenComparing(fullestZone);
        return candidates.stream()
                .reduce((older, newer) -> order.compare(older, newer) > 0 ? older : newer)
                .orElseThrow();
    }

    /** A surplus node that has not begun to leave is kept before a new one is made. */
    private void fill(NodeGroup group, List<String> racks) {
        boolean inRing = group.runs(Engine.CASSANDRA);
        List<String> zones = inRing
                ? racks
                : cluster.site().zones().stream().limit(Placement.SPREAD).toList();
        for (int missing = cluster.count(group) - staying(group).size(); missing > 0; missing--) {
            Map<String, Long> population = population(group);
            Comparator<String> emptiest = Comparator.comparing(zone -> population.getOrDefault(zone, 0L));
            String zone = zones.stream().min(emptiest).orElseThrow();
            nodes.values().stream()
                    .filter(node -> mayBeKept(node, group))
                    .filter(node -> !inRing || racks.contains(node.placement().zone()))
                    .filter(node -> !inRing || emptiest.compare(node.placement().zone(), zone) <= 0)
                    .findFirst()
                    .ifPresentOrElse(node -> setFate(node, Tenure.Fate.STAYS), () -> add(group, zone));
        }
    }

    private static boolean mayBeKept(Node node, NodeGroup group) {
        return node.placement().group().equals(group.name())
                && node.tenure().fate() == Tenure.Fate.SURPLUS
                && !node.is(Tenure.Stage.LEAVING);
    }

    private void add(NodeGroup group, String zone) {
        String name = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> group.name() + "-" + number)
                .filter(free -> !names.contains(free))
                .findFirst()
                .orElseThrow();
        names.add(name);
        boolean inRing = group.runs(Engine.CASSANDRA);
        boolean joins = inRing && cluster.standing().ring() == Standing.Ring.SECURED;
        UUID id = UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
        nodes.put(
                id,
                new Node(
                        id,
                        new PlacedNode(name, group.name(), zone, Placement.services(group, false, false)),
                        inRing ? tokens(zone) : List.of(),
                        Launch.first(group.spot()),
                        null,
                        group,
                        joins ? Tenure.MEMBER.at(Tenure.Stage.JOINING) : Tenure.MEMBER));
    }

    /** With three racks each holds a whole copy, so a node takes its share from its own rack, once that has a node. */
    private List<Long> tokens(String zone) {
        List<Node> ring = stayingRing();
        List<Node> rack = ring.stream()
                .filter(node -> node.placement().zone().equals(zone))
                .toList();
        Set<Long> taken = Stream.concat(nodes.values().stream(), cluster.retired().stream())
                .flatMap(node -> node.tokens().stream())
                .collect(Collectors.toSet());
        return RingTokens.among(
                (rack.isEmpty() ? ring : rack).stream().map(Node::tokens).toList(), taken);
    }

    /** Until its machine is asked for, a node can still be made as the spec now has it. */
    private Node asWanted(Node node) {
        return node.launch().asked() == null && node.found() == null ? node.with(cluster.groupOf(node)) : node;
    }

    private Map<String, Long> population(NodeGroup group) {
        Collection<Node> counted = group.runs(Engine.CASSANDRA)
                ? stayingRing()
                : nodes.values().stream().filter(Node::stays).toList();
        return zones(counted).collect(Collectors.groupingBy(zone -> zone, Collectors.counting()));
    }

    private List<Node> stayingRing() {
        return nodes.values().stream()
                .filter(node -> node.stays() && node.placement().runs(Service.CASSANDRA))
                .toList();
    }

    private List<Node> staying(NodeGroup group) {
        List<Node> staying = new ArrayList<>(nodes.values());
        staying.removeIf(node -> !node.stays() || !node.placement().group().equals(group.name()));
        return staying;
    }

    private void setFate(Node node, Tenure.Fate fate) {
        nodes.put(node.id(), node.with(node.tenure().with(fate)));
    }

    private static Stream<String> zones(Collection<Node> nodes) {
        return nodes.stream().map(node -> node.placement().zone());
    }
}
