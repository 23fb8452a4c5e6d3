package dev.airdock.core.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.core.backups.BackupSnapshot;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Launch;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Roles;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Successor;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.machines.Machine;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import dev.airdock.core.placement.RingTokens;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a node a new machine. It only records the successor; the rest is bringing the cluster to its spec.
 *
 * <p>Where it can, a Cassandra node stays until its successor has joined, and then leaves as any other does, so not even
 * a row with one replica is lost. Any other node is retired first, past the gate.
 */
public final class ReplacePlanner {
    /** What whoever asked accepts the loss of. */
    public enum Waiver {
        NOTHING,
        /** Edits since the last backup. */
        NOTES,
        /** Those, rows with no other copy, and the quorums. */
        ALL
    }

    /**
     * What a replacement was asked with.
     *
     * @param sideBySide whether the node's Cassandra served, and there was room for one more machine
     */
    public record Request(UUID nodeId, Waiver waiver, boolean sideBySide) {}

    public record Snapshot(Request request, BringUpSnapshot up) {}

    private static final Duration WAKING = Duration.ofMinutes(3);

    private final Request request;
    private final BringUpSnapshot snapshot;
    private final Cluster cluster;
    private final Ring ring;
    private final Gate gate;
    private final Instant now;

    private ReplacePlanner(Snapshot snapshot, Instant now, Gate gate) {
        this.request = snapshot.request();
        this.snapshot = snapshot.up();
        this.cluster = snapshot.up().cluster();
        this.ring = new Ring(snapshot.up());
        this.gate = gate;
        this.now = now;
    }

    /** Whether that node could stay while its successor joins. */
    public static boolean canHandOver(Node node, @Nullable NodeReport report) {
        return node.is(Tenure.Stage.MEMBER)
                && node.stays()
                && node.tenure().replaces() == null
                && Optional.ofNullable(report)
                        .flatMap(heard -> heard.find(Service.CASSANDRA))
                        .filter(cassandra -> cassandra.state() == ServiceReport.State.RUNNING)
                        .isPresent();
    }

    public static Decision<LifecycleStep> next(Snapshot snapshot, Instant now) {
        return next(snapshot, now, Gate.QUORUMS);
    }

    public static Decision<LifecycleStep> next(Snapshot snapshot, Instant now, Gate gate) {
        ReplacePlanner planner = new ReplacePlanner(snapshot, now, gate);
        Request request = snapshot.request();
        return planner.cluster.nodes().stream()
                .filter(node -> node.id().equals(request.nodeId()) && (node.stays() || !request.sideBySide()))
                .findFirst()
                .map(node -> request.sideBySide() ? planner.supersede(node) : planner.retire(node))
                .orElseGet(planner::carryOn);
    }

    private Decision<LifecycleStep> supersede(Node node) {
        Set<Long> taken = cluster.allNodes().stream()
                .flatMap(any -> any.tokens().stream())
                .collect(Collectors.toSet());
        List<Service> roles = Stream.concat(Roles.SEAT.stream(), Roles.NOTES.stream())
                .filter(node.placement()::runs)
                .toList();
        Node successor = new Node(
                UUID.nameUUIDFromBytes(node.name().getBytes(UTF_8)),
                node.placement(),
                RingTokens.beside(node.tokens(), taken),
                Launch.first(false),
                null,
                cluster.groupOf(node),
                node.tenure().inherited().at(Tenure.Stage.JOINING).awaiting(roles, true));
        LifecycleStep step = new LifecycleStep.Together(List.of(
                LifecycleStep.record(node.with(node.tenure().with(Tenure.Fate.SUPERSEDED))),
                new LifecycleStep.AddNodes(List.of(successor))));
        return new Decision<>(Next.step(step), List.of());
    }

    private Decision<LifecycleStep> retire(Node node) {
        if (request.waiver() != Waiver.ALL) {
            Optional<Next<LifecycleStep>> objection = lastCopy(node)
                    .<Next<LifecycleStep>>map(Next.Failed::new)
                    .or(() -> wake(node))
                    .or(() -> gate.objection(
                                    snapshot, node, Set.copyOf(node.placement().services()))
                            .map(reason -> Next.waitFor(reason, snapshot.changedAt(), now)));
            if (objection.isPresent()) {
                return new Decision<>(objection.get(), List.of());
            }
        }
        boolean gone = cluster.standing().phase() != Standing.Phase.STOPPED && new Quorums(snapshot).isGone(node);
        Next<LifecycleStep> backup = node.holds(Service.ZEPPELIN) && !gone
                ? NotesGate.beforeTakeDown(snapshot.asTakeDown(request.waiver() != Waiver.NOTHING), now)
                : Next.done();
        if (!(backup instanceof Next.Done)) {
            return new Decision<>(backup, List.of(Progress.of("final backup", backup)));
        }
        return new Decision<>(Next.step(new LifecycleStep.Replace(List.of(successor(node)))), List.of());
    }

    /** A machine that is merely off may have edits that no backup has, so it is started before it is given up. */
    private Optional<Next<LifecycleStep>> wake(Node node) {
        Machine machine = snapshot.machines().get(node.id());
        boolean atRisk = request.waiver() == Waiver.NOTHING
                && node.holds(Service.ZEPPELIN)
                && cluster.standing().phase() != Standing.Phase.STOPPED
                && NotesGate.hasNotes(snapshot.asTakeDown(false));
        if (!atRisk
                || machine == null
                || snapshot.answers(node)
                || now.isAfter(snapshot.changedAt().plus(WAKING))) {
            return Optional.empty();
        }
        if (!node.tenure().due().contains(Tenure.Chore.LAST_BACKUP)) {
            return snapshot.isOn(node)
                    ? Optional.empty()
                    : Steps.one(LifecycleStep.record(node.with(node.tenure().owing(Tenure.Chore.LAST_BACKUP))));
        }
        return new PowerUp(snapshot, now)
                .step(node)
                .<Next<LifecycleStep>>map(Next::step)
                .or(() -> Optional.of(new Next.Wait<>(node.name() + " to start, so that its notes can be backed up")));
    }

    /** Why giving up its disk might lose rows. */
    private Optional<String> lastCopy(Node node) {
        if (!hasRanges(node)) {
            return Optional.empty();
        }
        String risk;
        Optional<Map<String, Integer>> replication = ring.replication();
        if (cluster.ring().stream().allMatch(other -> other.id().equals(node.id()))) {
            risk = "It is the only node that has Cassandra's data.";
        } else if (replication.isEmpty()) {
            risk = "No Cassandra node answers, so whether it has the only copy of any row is not known.";
        } else {
            // With another node down, a second replica may be on that one.
            long down = cluster.ring().stream()
                    .filter(other -> !other.id().equals(node.id())
                            && !snapshot.agent(other).serves(Service.CASSANDRA))
                    .count();
            // A write at QUORUM may have reached only this node and others that are lost, replaced or not.
            long unrepaired = cluster.nodes().stream()
                    .filter(other -> !other.id().equals(node.id()))
                    .filter(other -> other.tenure().replaces() != null
                            || (hasRanges(other) && Upkeep.isLost(other, snapshot.machines(), now)))
                    .count();
            List<String> keyspaces = Shrink.usersOnly(replication.get()).entrySet().stream()
                    .filter(keyspace -> keyspace.getValue() > 0
                            && (keyspace.getValue() <= down + 1 || keyspace.getValue() / 2 <= unrepaired))
                    .map(Map.Entry::getKey)
                    .toList();
            if (keyspaces.isEmpty()) {
                return Optional.empty();
            }
            risk = "No other node that is up is sure to have a copy of all its rows in " + String.join(", ", keyspaces)
                    + ".";
        }
        return Optional.of(node.name() + " was left as it is. " + risk
                + "\nIf its Cassandra can be brought back, do that first. To give those rows up, use force.");
    }

    private Successor successor(Node node) {
        Successor successor = Successor.afresh(cluster, node);
        if (!node.holds(Service.CASSANDRA) || cluster.standing().ring() == Standing.Ring.NEW) {
            return successor;
        }
        Tenure joining = successor.tenure().at(Tenure.Stage.JOINING);
        return successor.with(hasRanges(node) ? joining.replacing(Ring.address(node)) : joining);
    }

    /** A node may have finished joining or leaving just before it died, which only its peers know. */
    private boolean hasRanges(Node node) {
        if (!node.holds(Service.CASSANDRA) || cluster.standing().ring() == Standing.Ring.NEW) {
            return false;
        }
        return node.is(Tenure.Stage.JOINING)
                ? ring.peersAgree(node, view -> view.ownsTokens(Ring.address(node)))
                : !(node.is(Tenure.Stage.LEAVING) && ring.isOutside(node));
    }

    private Decision<LifecycleStep> carryOn() {
        Decision<LifecycleStep> rest = cluster.standing().phase() == Standing.Phase.STOPPED
                ? stayStopped()
                : BringUpPlanner.next(snapshot, now, gate);
        List<Progress> progress = new ArrayList<>();
        BackupSnapshot backup = snapshot.finalBackup();
        if (backup != null && backup.recorded()) {
            progress.add(Progress.of("final backup", Next.done()));
        }
        progress.addAll(rest.progress());
        Next<LifecycleStep> next = rest.next() instanceof Next.Steps
                ? rest.next()
                : asFarAsItGoes().orElse(rest.next());
        return new Decision<>(next, progress);
    }

    /** With another node gone too, the rest waits for that one's replacement, which must not wait for this. */
    private Optional<Next<LifecycleStep>> asFarAsItGoes() {
        Quorums quorums = new Quorums(snapshot);
        List<Node> gone = cluster.nodes().stream()
                .filter(node -> node.found() != null && quorums.isGone(node))
                .filter(node -> snapshot.isOn(node) || Upkeep.isLost(node, snapshot.machines(), now))
                .toList();
        // Without the other's vote, its ZooKeeper and its master may not serve.
        boolean arrived = !cluster.awaitsNotes()
                && cluster.nodes().stream()
                        .filter(node -> !gone.contains(node))
                        .allMatch(node -> node.found() != null
                                && !(node.is(Tenure.Stage.JOINING)
                                        && node.tenure().replaces() != null)
                                && snapshot.agent(node).current().isPresent());
        if (gone.isEmpty() || !arrived || request.sideBySide()) {
            return Optional.empty();
        }
        return Optional.of(new Next.Done<>(
                Map.of("stillToReplace", gone.stream().map(Node::name).toList())));
    }

    /** The next start launches the successor. */
    private Decision<LifecycleStep> stayStopped() {
        Next<LifecycleStep> next = snapshot.notes()
                .choose(cluster)
                .or(() ->
                        new Removal(cluster, snapshot.machines(), snapshot.changedAt(), now).forget(cluster.retired()))
                .orElse(Next.done());
        return new Decision<>(next, List.of(Progress.of("remove the old machine", next)));
    }
}
