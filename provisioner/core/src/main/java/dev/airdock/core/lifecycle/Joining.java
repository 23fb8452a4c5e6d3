package dev.airdock.core.lifecycle;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.operations.Next;
import dev.airdock.protocol.RingView;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Brings nodes into a ring that holds data: one at a time, those that take a dead node's place first. */
final class Joining {
    private final BringUpSnapshot snapshot;
    private final Ring ring;
    private final Assigner assigner;
    private final Patience patience;

    Joining(BringUpSnapshot snapshot, Assigner assigner, Patience patience) {
        this.snapshot = snapshot;
        this.ring = new Ring(snapshot);
        this.assigner = assigner;
        this.patience = patience;
    }

    /** With every node of a ring replaced by force, there is no one to stream from, and the new ones found it afresh. */
    static Optional<Next<LifecycleStep>> refound(BringUpSnapshot snapshot, Patience patience) {
        Cluster cluster = snapshot.cluster();
        List<Node> ring = cluster.running(Service.CASSANDRA);
        if (ring.isEmpty() || !ring.stream().allMatch(node -> node.is(Tenure.Stage.JOINING))) {
            return Optional.empty();
        }
        // One that was joining may have finished in time, and then it has the rows.
        Optional<Node> survivor = ring.stream()
                .filter(node -> snapshot.agent(node).assigned(Service.CASSANDRA).isPresent())
                .filter(node -> snapshot.agent(node)
                        .service(Service.CASSANDRA)
                        .map(ServiceReport::failure)
                        .isEmpty())
                .findFirst();
        if (survivor.isPresent()) {
            Node node = survivor.get();
            return snapshot.agent(node).serves(Service.CASSANDRA)
                    ? Steps.one(LifecycleStep.record(node.with(node.tenure().at(Tenure.Stage.MEMBER))))
                    : new PowerUp(snapshot, patience.now())
                            .next()
                            .or(() -> Optional.of(patience.waitFor(node.name() + " to join the ring")));
        }
        List<Node> founders = ring.stream()
                .map(node -> node.with(node.tenure().at(Tenure.Stage.MEMBER).replacing(null)))
                .map(node ->
                        node.stays() ? node : withdrawn(node).with(node.tenure().with(Tenure.Fate.SUPERSEDED)))
                .toList();
        return Steps.one(new LifecycleStep.Together(List.of(
                new LifecycleStep.RecordNodes(founders),
                new LifecycleStep.RecordStanding(cluster.standing().with(Standing.Ring.NEW)))));
    }

    /** The same node, which will never be part of the ring. */
    static Node withdrawn(Node node) {
        return node.with(node.placement().without(List.of(Service.CASSANDRA)));
    }

    Optional<Next<LifecycleStep>> next() {
        return ring.nodes().stream()
                .filter(node -> node.is(Tenure.Stage.JOINING))
                .filter(node ->
                        ring.isAdmitted(node) || node.tenure().replaces() != null || (node.stays() && isRepaired()))
                .min(Comparator.comparing((Node node) -> !ring.isAdmitted(node))
                        .thenComparing(node -> node.tenure().replaces() == null))
                .map(node -> ring.isAdmitted(node) ? follow(node) : admit(node));
    }

    /** A successor may lack rows until its repair, which would pass over the ranges that a new node had taken from it. */
    private boolean isRepaired() {
        return snapshot.cluster().ring().stream().allMatch(node -> node.tenure().replaces() == null);
    }

    private Next<LifecycleStep> admit(Node node) {
        if (!snapshot.answers(node) || Refit.isResting(snapshot, node)) {
            return patience.waitFor("the agent on " + node.name());
        }
        return obstacle(node).map(patience::waitFor).orElseGet(() -> Next.step(assigner.admit(node)));
    }

    /** A new node takes each range from the replica that loses it, so it needs them all. A dead node's is had from any. */
    private Optional<String> obstacle(Node node) {
        String dead = node.tenure().replaces();
        if (dead == null) {
            return ring.unrest(node);
        }
        // Gossip may have these as changing for good, though none moves a row.
        List<String> still = Stream.of(
                        Stream.of(Ring.address(node)),
                        ring.nodes().stream().filter(ring::isStuck).map(Ring::address),
                        ring.nodes().stream()
                                .flatMap(any -> Stream.ofNullable(any.tenure().replaces())))
                .flatMap(Function.identity())
                .toList();
        return ring.peersAgree(node, view -> !view.up().contains(dead) && still.containsAll(view.changing()))
                ? Optional.empty()
                : Optional.of("the ring to be at rest, and to see the old " + node.name() + " down");
    }

    /** With no peer left to confirm it, its own word counts: it may now be the only node that has the rows. */
    private Next<LifecycleStep> follow(Node node) {
        AgentState agent = snapshot.agent(node);
        RingView.Mode mode = agent.ring().map(RingView::mode).orElse(RingView.Mode.STARTING);
        if (agent.serves(Service.CASSANDRA)
                && ring.noPeerDenies(node, view -> view.up().contains(Ring.address(node)))) {
            return Next.step(new LifecycleStep.RecordNodes(joined(node)));
        }
        boolean failed =
                agent.service(Service.CASSANDRA).map(ServiceReport::failure).isPresent();
        return mode == RingView.Mode.JOINING && !failed
                ? patience.waitOn(node, "join the ring", Patience.STREAMING)
                : patience.waitFor(node.name() + " to join the ring");
    }

    /** The others keep the rows that a new node has taken from them until they clean up. A namesake takes only its own. */
    private List<Node> joined(Node joiner) {
        boolean takesOver = joiner.tenure().replaces() != null
                || ring.nodes().stream()
                                .filter(node -> node.name().equals(joiner.name()))
                                .count()
                        > 1;
        Stream<Node> others = snapshot.cluster().ring().stream()
                .filter(node -> !takesOver)
                .map(node -> node.with(node.tenure().owing(Tenure.Chore.CLEAN_UP)));
        return Stream.concat(Stream.of(joiner.with(joiner.tenure().at(Tenure.Stage.MEMBER))), others)
                .toList();
    }
}
