package dev.airdock.core.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Roster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Whereabouts;
import dev.airdock.core.machines.Machine;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Brings a cluster to its spec from wherever it is, so create, start and every change are one plan, and so is carrying on
 * after a crash or under a newer spec. A cluster that is as its spec says plans nothing.
 *
 * <p>What disturbs nothing goes to all nodes at once. The rest adds before it removes: nodes join, services restart,
 * roles are handed over, and only then do nodes leave.
 */
public final class BringUpPlanner {
    /** Machines of one type whose memory differs by less than this part of it are sized alike. */
    private static final int MEMORY_TOLERANCE = 100;

    private final BringUpSnapshot snapshot;
    private final Cluster cluster;
    private final Gate gate;
    private final PowerUp machines;
    private final Readiness readiness;
    private final Patience patience;
    private final Leaving leaving;
    private final List<Progress> progress = new ArrayList<>();

    private BringUpPlanner(BringUpSnapshot snapshot, Instant now, Gate gate) {
        this.snapshot = snapshot;
        this.cluster = snapshot.cluster();
        this.gate = gate;
        this.machines = new PowerUp(snapshot, now);
        this.readiness = new Readiness(snapshot);
        this.patience = new Patience(snapshot, now);
        this.leaving = new Leaving(snapshot, gate, patience);
    }

    public static Decision<LifecycleStep> next(BringUpSnapshot snapshot, Instant now) {
        return next(snapshot, now, Gate.QUORUMS);
    }

    public static Decision<LifecycleStep> next(BringUpSnapshot snapshot, Instant now, Gate gate) {
        BringUpPlanner planner = new BringUpPlanner(snapshot, now, gate);
        Next<LifecycleStep> next = planner.pinRuntimes()
                .or(planner::followRoster)
                .or(() -> Joining.refound(snapshot, planner.patience))
                .or(planner.leaving::unconfirmed)
                .or(() -> snapshot.notes().choose(snapshot.cluster()))
                .or(planner.machines::next)
                .or(planner::meetAgents)
                .or(planner::runServices)
                .or(planner.machines::finish)
                .orElseGet(planner::serve);
        planner.progress.addAll(planner.readiness.progress());
        return new Decision<>(next, List.copyOf(planner.progress));
    }

    /** A download can take long and can fail, so it comes before anything is billed. */
    private Optional<Next<LifecycleStep>> pinRuntimes() {
        return cluster.runtimes().isEmpty() ? Steps.one(new LifecycleStep.PinRuntimes()) : Optional.empty();
    }

    private Optional<Next<LifecycleStep>> followRoster() {
        List<Node> roster = Roster.of(cluster, snapshot.worth());
        if (roster.equals(cluster.nodes())) {
            return Optional.empty();
        }
        int known = cluster.nodes().size();
        List<Node> changed = IntStream.range(0, known)
                .filter(i -> !roster.get(i).equals(cluster.nodes().get(i)))
                .mapToObj(roster::get)
                .toList();
        return Steps.one(new LifecycleStep.Together(List.of(
                new LifecycleStep.RecordNodes(changed),
                new LifecycleStep.AddNodes(roster.subList(known, roster.size())))));
    }

    /** Nodes are told each other's addresses, so all new ones are met first. An old one that is silent holds no other up. */
    private Optional<Next<LifecycleStep>> meetAgents() {
        return cluster.nodes().stream()
                .filter(node -> node.found() == null && !snapshot.agent(node).inReach())
                .findFirst()
                .map(node -> patience.waitFor("the agent on " + node.name()))
                .or(() -> Steps.of(cluster.nodes().stream()
                        .filter(node ->
                                snapshot.isOn(node) && snapshot.agent(node).inReach())
                        .flatMap(node -> measure(node).stream())));
    }

    private Optional<LifecycleStep> measure(Node node) {
        Machine machine = requireNonNull(snapshot.machines().get(node.id()));
        if (node.found() != null && node.instanceType().equals(machine.instanceType())) {
            return Optional.empty();
        }
        int own = requireNonNull(snapshot.agent(node).report()).host().memoryMiB();
        int usual = cluster.measuredByType().getOrDefault(machine.instanceType(), own);
        int memory = Math.abs(own - usual) < usual / MEMORY_TOLERANCE ? usual : own;
        return Optional.of(new LifecycleStep.RecordFound(
                node.id(), new Node.Found(machine.address(), machine.instanceType(), memory)));
    }

    private Optional<Next<LifecycleStep>> runServices() {
        Assigner assigner = new Assigner(snapshot);
        if (cluster.standing().phase() == Standing.Phase.RUNNING) {
            progress.add(Outlook.of(snapshot, assigner));
        }
        Handover handover = new Handover(snapshot, assigner, gate, patience);
        RingCare care = new RingCare(snapshot, assigner.deployment(), patience);
        return assigner.withdraw()
                .or(() -> assigner.lingering().map(patience::waitFor))
                .or(() -> Disks.grow(snapshot, patience, readiness::isSick))
                .or(() -> assigner.update(
                        node -> !snapshot.isOn(node) || Refit.isResting(snapshot, node),
                        this::failedForAnOlderOperation))
                .or(handover::fillEmptySeat)
                .or(care::secure)
                .or(() -> Steps.first(
                        restoreNotes(), Steps.first(leaving.outsideTheRing(), change(assigner, handover, care))))
                .or(() -> readiness.lacking().map(patience::waitFor));
    }

    /** Disks cannot shrink again, so those of healthy nodes grow only once the rest of a change has proved good. */
    private Optional<Next<LifecycleStep>> change(Assigner assigner, Handover handover, RingCare care) {
        Optional<Next<LifecycleStep>> ring = leaving.underWay()
                .or(new Joining(snapshot, assigner, patience)::next)
                .or(care::next);
        Optional<Next<LifecycleStep>> roll = Refit.underWay(snapshot, patience)
                .or(() -> Refit.lookForUpdates(snapshot, patience))
                .or(() -> new Roll(snapshot, assigner, gate, patience).next());
        return Steps.first(ring, roll)
                .or(patience::failure)
                .or(() -> Disks.grow(snapshot, patience, Node::stays))
                .or(handover::next)
                .or(leaving::nextFromTheRing);
    }

    /** A restore is given an hour, for which a machine that is gone must not keep its own replacement waiting. */
    private Optional<Next<LifecycleStep>> restoreNotes() {
        return snapshot.notes()
                .restore(cluster, snapshot.changedAt(), patience.now())
                .map(next -> next instanceof Next.Wait<LifecycleStep> wait
                                && cluster.zeppelinNode()
                                        .filter(patience::isLost)
                                        .isPresent()
                        ? patience.waitFor(wait.reason())
                        : next);
    }

    /** That earns a fresh try, which a new generation starts. */
    private boolean failedForAnOlderOperation(Node node) {
        return readiness.failure(node).isPresent() && !snapshot.agent(node).assignedByThisOperation();
    }

    /** A cluster that loses its Zeppelin remembers that it had notes, so that a later one gets them back. */
    private Next<LifecycleStep> serve() {
        Standing serving = cluster.standing()
                .serving()
                .with(cluster.zeppelinNode()
                        .map(Whereabouts::on)
                        .orElse(cluster.standing().notes().choosing(null)));
        return cluster.standing().equals(serving)
                ? new Next.Done<>(snapshot.notes().result())
                : Next.step(new LifecycleStep.RecordStanding(serving));
    }
}
