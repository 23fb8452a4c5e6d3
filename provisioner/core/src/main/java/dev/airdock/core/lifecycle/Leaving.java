package dev.airdock.core.lifecycle;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.operations.Next;
import dev.airdock.protocol.RingTask;
import dev.airdock.protocol.RingView;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.Task;
import dev.airdock.protocol.TaskResult;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Takes nodes out once they have handed their roles over: Spark's all at once, and Cassandra's one at a time. */
final class Leaving {
    private static final Duration DRAIN = Duration.ofMinutes(10);

    private final BringUpSnapshot snapshot;
    private final Cluster cluster;
    private final Ring ring;
    private final Gate gate;
    private final Patience patience;

    Leaving(BringUpSnapshot snapshot, Gate gate, Patience patience) {
        this.snapshot = snapshot;
        this.cluster = snapshot.cluster();
        this.ring = new Ring(snapshot);
        this.gate = gate;
        this.patience = patience;
    }

    /**
     * Those that are no longer wanted before their machine has even come, as it may never. And one that has left a ring
     * whose other nodes have all been given up since, so that no peer can confirm it.
     */
    Optional<Next<LifecycleStep>> unconfirmed() {
        return Steps.of(leavers()
                .filter(node -> (node.found() == null && !hasRanges(node)) || hasLeftNobody(node))
                .map(Leaving::retire));
    }

    private boolean hasLeftNobody(Node node) {
        return ring.isIn(RingView.Mode.LEFT, node)
                && ring.nodes().stream().allMatch(other -> other.id().equals(node.id()) || !ring.isAdmitted(other));
    }

    Optional<Next<LifecycleStep>> outsideTheRing() {
        return Steps.alongside(leavers()
                .filter(node -> !hasRanges(node))
                .map(node -> drain(node).or(() -> Steps.one(retire(node))))
                .toList());
    }

    /**
     * Cassandra takes no other change while a node leaves, so this comes before all of them. But one that is stuck can
     * go on only once every dead node has been replaced.
     */
    Optional<Next<LifecycleStep>> underWay() {
        return ring.nodes().stream()
                .filter(node -> node.is(Tenure.Stage.LEAVING) && hasRanges(node) && hasBegun(node))
                .filter(node -> !(ring.isStuck(node) && ring.awaitsSuccessor()))
                .findFirst()
                .map(this::decommission);
    }

    Optional<Next<LifecycleStep>> nextFromTheRing() {
        return leavers()
                .filter(this::hasRanges)
                .min(Comparator.comparing((Node node) -> !node.is(Tenure.Stage.LEAVING))
                        .thenComparing(node -> -rackSize(node)))
                .map(node -> objection(node)
                        .map(patience::waitFor)
                        .or(this::refusal)
                        .or(() -> drain(node))
                        .orElseGet(() -> decommission(node)));
    }

    private Optional<String> objection(Node node) {
        return gate.objection(snapshot, node, Set.of(Service.CASSANDRA))
                .or(() -> snapshot.agent(node).serves(Service.CASSANDRA)
                        ? Optional.empty()
                        : Optional.of("cassandra on " + node.name() + ", which has its rows to hand over"));
    }

    /** Keyspaces and disks can have changed since the spec was applied. */
    private Optional<Next<LifecycleStep>> refusal() {
        return Shrink.objections(cluster, snapshot.agents()).stream()
                .findFirst()
                .map(violation -> new Next.Failed<>(violation.cause() + " " + violation.fix()));
    }

    /** A worker that cannot be drained costs its tasks another try, and no more. */
    private Optional<Next<LifecycleStep>> drain(Node node) {
        if (!node.is(Tenure.Stage.LEAVING)) {
            // Past this stage its Cassandra would be started as a member's, which streams nothing.
            Node leaver = ring.isAdmitted(node) ? node : Joining.withdrawn(node);
            return Steps.one(LifecycleStep.record(leaver.with(node.tenure().at(Tenure.Stage.LEAVING))));
        }
        AgentState agent = snapshot.agent(node);
        Optional<NodeTask> given = snapshot.task(node, Task.DrainWorker.class);
        if (given.isEmpty()) {
            boolean runs =
                    agent.inReach() && agent.assigned(Service.SPARK_WORKER).isPresent();
            return runs
                    ? Steps.one(new LifecycleStep.GiveTask(node.id(), new Task.DrainWorker(DRAIN)))
                    : Optional.empty();
        }
        return given.get().result() == null && agent.inReach()
                ? Optional.of(patience.waitOn(node, "drain the worker", DRAIN.multipliedBy(2)))
                : Optional.empty();
    }

    /** Its machine goes only when the node itself says that it has left, and its peers say so too. */
    private Next<LifecycleStep> decommission(Node node) {
        TaskResult result = snapshot.task(node, RingTask.Decommission.class)
                .map(NodeTask::result)
                .orElse(null);
        if (patience.isLost(node) && ring.isOutside(node)) {
            return Next.step(retire(node));
        }
        if (result instanceof TaskResult.Done && !ring.isOutside(node)) {
            return patience.waitFor("the ring to see that " + node.name() + " has left");
        }
        Task leave = new RingTask.Decommission(node.tenure().fate() == Tenure.Fate.SUPERSEDED);
        return patience.follow(node, leave, Patience.STREAMING, done -> retire(node));
    }

    private boolean hasBegun(Node node) {
        return snapshot.task(node, RingTask.Decommission.class).isPresent()
                || ring.isOutside(node)
                || ring.peersAgree(node, view -> view.changing().contains(Ring.address(node)));
    }

    private boolean hasRanges(Node node) {
        return node.holds(Service.CASSANDRA)
                && cluster.standing().ring() == Standing.Ring.SECURED
                && (ring.isAdmitted(node) || node.tenure().replaces() != null);
    }

    private long rackSize(Node node) {
        return ring.nodes().stream()
                .filter(other ->
                        other.placement().zone().equals(node.placement().zone()))
                .count();
    }

    private Stream<Node> leavers() {
        return cluster.nodes().stream()
                .filter(node -> !node.stays() && !node.holds(Service.ZOOKEEPER) && !node.holds(Service.ZEPPELIN));
    }

    private static LifecycleStep retire(Node node) {
        return new LifecycleStep.Together(List.of(
                LifecycleStep.record(node.with(node.tenure().at(Tenure.Stage.LEFT))),
                new LifecycleStep.Retire(node.id())));
    }
}
