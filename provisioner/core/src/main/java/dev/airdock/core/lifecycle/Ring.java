package dev.airdock.core.lifecycle;

import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.engines.Member;
import dev.airdock.protocol.EngineAnswer;
import dev.airdock.protocol.RingTask;
import dev.airdock.protocol.RingView;
import dev.airdock.protocol.Service;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Cassandra's ring, as its nodes report it. A question that no node can answer gets the unsafe answer. */
final class Ring {
    private final BringUpSnapshot snapshot;
    private final List<Node> nodes;

    /** Those of the nodes that serve. */
    private final Map<UUID, RingView> views = new LinkedHashMap<>();

    Ring(BringUpSnapshot snapshot) {
        this.snapshot = snapshot;
        this.nodes = snapshot.cluster().running(Service.CASSANDRA);
        nodes.forEach(node -> snapshot.agent(node)
                .answer(Service.CASSANDRA)
                .map(EngineAnswer::ring)
                .ifPresent(view -> views.put(node.id(), view)));
    }

    List<Node> nodes() {
        return nodes;
    }

    /** Whether some other node serves, and each one that does says so. */
    boolean peersAgree(Node about, Predicate<RingView> claim) {
        return peers(about).findAny().isPresent() && noPeerDenies(about, claim);
    }

    boolean noPeerDenies(Node about, Predicate<RingView> claim) {
        return peers(about).allMatch(claim);
    }

    private Stream<RingView> peers(Node of) {
        return views.entrySet().stream()
                .filter(view -> !view.getKey().equals(of.id()))
                .map(Map.Entry::getValue);
    }

    boolean peersSeeDown(Node node) {
        return peersAgree(node, view -> !view.up().contains(address(node)));
    }

    /** Whether its peers know it for no owner of any range. */
    boolean isOutside(Node node) {
        return peersAgree(node, view -> !view.ownsTokens(address(node)));
    }

    /** By its own word. */
    boolean isIn(RingView.Mode mode, Node node) {
        return snapshot.agent(node).ring().filter(view -> view.mode() == mode).isPresent();
    }

    /** Whether its decommission has failed. Gossip has it as leaving, but it moves nothing. */
    boolean isStuck(Node node) {
        return node.is(Tenure.Stage.LEAVING) && isIn(RingView.Mode.STUCK, node);
    }

    /** Whether a dead node's place has yet to be taken. */
    boolean awaitsSuccessor() {
        return nodes.stream()
                .anyMatch(node -> node.is(Tenure.Stage.JOINING) && node.tenure().replaces() != null);
    }

    /** Whether its Cassandra has been told to start, so that it may have a part in the ring. */
    boolean isAdmitted(Node node) {
        return !node.is(Tenure.Stage.JOINING)
                || snapshot.agent(node).assigned(Service.CASSANDRA).isPresent();
    }

    /** What to wait for until the ring is at rest, with all up but perhaps that node. */
    Optional<String> unrest(Node but) {
        String address = address(but);
        for (Node node : nodes) {
            if (node.id().equals(but.id()) || !isAdmitted(node)) {
                continue;
            }
            RingView view = views.get(node.id());
            if (node.is(Tenure.Stage.JOINING)) {
                return Optional.of(node.name() + " to join the ring");
            } else if (view == null) {
                return Optional.of("cassandra on " + node.name());
            } else if (!view.down().stream().allMatch(address::equals)) {
                return Optional.of("cassandra on " + node.name() + " to see the other nodes up");
            } else if (view.mode() != RingView.Mode.NORMAL
                    || !view.changing().stream().allMatch(address::equals)) {
                return Optional.of("cassandra on " + node.name() + " to see the ring at rest");
            }
        }
        return snapshot.tasks().stream()
                .filter(given -> given.task() instanceof RingTask && given.result() == null)
                .findFirst()
                .map(given -> snapshot.cluster().node(given.nodeId()).name() + " to " + NodeTask.name(given.task()));
    }

    /** The same, for work that needs that node up as well. */
    Optional<String> unrestAround(Node node) {
        boolean up = views.containsKey(node.id())
                && views.values().stream().allMatch(view -> view.down().isEmpty());
        return unrest(node).or(() -> up ? Optional.empty() : Optional.of("cassandra on " + node.name()));
    }

    /** By keyspace; empty if no node says. */
    Optional<Map<String, Integer>> replication() {
        return Shrink.replication(views.values());
    }

    static String address(Node node) {
        return Member.address(node);
    }
}
