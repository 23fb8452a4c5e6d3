package dev.airdock.core.repairs;

import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import dev.airdock.core.repairs.RepairSnapshot.Member;
import dev.airdock.protocol.RingView;
import dev.airdock.protocol.TaskResult;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Repairs one node at a time, and only while the ring is whole and nothing else changes the cluster. */
public final class RepairPlanner {
    /** Time enough for a node to be restarted or replaced. */
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private RepairPlanner() {}

    public static Decision<RepairStep> next(RepairSnapshot snapshot, Instant now) {
        return new Decision<>(decide(snapshot, now), progress(snapshot));
    }

    private static Next<RepairStep> decide(RepairSnapshot snapshot, Instant now) {
        Round round = snapshot.round();
        List<UUID> ring = snapshot.ring().stream().map(Member::id).toList();
        if (ring.isEmpty()) {
            return new Next.Failed<>("The cluster was stopped or deleted before every node was repaired.");
        }
        if (!Set.copyOf(ring).equals(Set.copyOf(round.ring()))) {
            return advance(Round.over(ring));
        }
        Optional<Member> due = due(snapshot);
        if (due.isEmpty()) {
            return round.repaired().size() == ring.size()
                    ? new Next.Done<>(Map.of("nodes", ring.size()))
                    : new Next.Failed<>(round.error());
        }
        Member node = due.get();
        Optional<String> obstacle = snapshot.ring().stream()
                .flatMap(each -> obstacle(each).stream())
                .findFirst();
        if (snapshot.task().result() instanceof TaskResult.Failed failed) {
            return advance(
                    snapshot.changing() || obstacle.isPresent()
                            ? round
                            : round.afterFailureOf(node.id(), node.name() + ": " + failed.reason()));
        }
        if (snapshot.task().result() != null) {
            return advance(round.afterRepairOf(node.id()));
        }
        Instant since = round.hinderedSince();
        if (!snapshot.changing() && obstacle.isPresent()) {
            return since == null ? store(round.hindered(now)) : Next.waitFor(obstacle.get(), since, PATIENCE, now);
        }
        // A change that mends nothing buys no more time, or healing's tries would keep the repair waiting for good.
        if (since != null && obstacle.isEmpty()) {
            return store(round.hindered(null));
        }
        if (snapshot.task().given()) {
            return new Next.Wait<>(node.name() + " to repair its ranges");
        }
        return snapshot.changing()
                ? new Next.Wait<>("the change of the cluster to end")
                : Next.step(new RepairStep.Give(node.id()));
    }

    /** What to wait for, by this node's word. */
    private static Optional<String> obstacle(Member node) {
        RingView view = node.view();
        if (view == null) {
            return Optional.of("Cassandra on " + node.name() + " to serve");
        }
        return view.down().stream()
                .map(address -> node.name() + " to see the node at " + address + " up")
                .findFirst()
                .or(() -> view.changing().stream()
                        .map(address -> "the node at " + address + " to finish joining or leaving")
                        .findFirst());
    }

    private static Optional<Member> due(RepairSnapshot snapshot) {
        return snapshot.round()
                .due()
                .flatMap(id -> snapshot.ring().stream()
                        .filter(node -> node.id().equals(id))
                        .findFirst());
    }

    private static List<Progress> progress(RepairSnapshot snapshot) {
        List<Progress> progress = new ArrayList<>();
        Optional<Member> atWork = due(snapshot).filter(node -> snapshot.task().given());
        for (Member node : snapshot.ring()) {
            boolean done = snapshot.round().repaired().contains(node.id());
            if (done || atWork.equals(Optional.of(node))) {
                progress.add(new Progress(node.name(), "repair", Progress.Stage.doneIf(done), null));
            } else if (snapshot.round().failed().contains(node.id())) {
                progress.add(new Progress(node.name(), "repair", Progress.Stage.FAILED, null));
            }
        }
        return progress;
    }

    private static Next<RepairStep> advance(Round round) {
        return Next.step(new RepairStep.Advance(round));
    }

    private static Next<RepairStep> store(Round round) {
        return Next.step(new RepairStep.Store(round));
    }
}
