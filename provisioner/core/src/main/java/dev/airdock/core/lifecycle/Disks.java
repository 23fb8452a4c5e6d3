package dev.airdock.core.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.operations.Next;
import dev.airdock.core.spec.Disk;
import dev.airdock.core.spec.NodeGroup;
import dev.airdock.protocol.MachineTask;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/** Grows data volumes. Nothing is stopped for it, so it needs no turn at the gate. */
final class Disks {
    private static final Duration GROWING = Duration.ofMinutes(10);

    private Disks() {}

    static boolean isTooSmall(Cluster cluster, Node node) {
        return gainGiB(cluster, node) > 0;
    }

    /** How much its disk has yet to grow. */
    static int gainGiB(Cluster cluster, Node node) {
        Disk present = node.madeAs().disk();
        Disk wanted = wanted(cluster, node).disk();
        return present == null || wanted == null ? 0 : Math.max(0, wanted.gib() - present.gib());
    }

    static Optional<Next<LifecycleStep>> grow(BringUpSnapshot snapshot, Patience patience, Predicate<Node> which) {
        Cluster cluster = snapshot.cluster();
        return Steps.alongside(cluster.nodes().stream()
                .filter(node -> isTooSmall(cluster, node) && snapshot.isOn(node) && which.test(node))
                .map(node -> Optional.of(grow(snapshot, patience, node, wanted(cluster, node))))
                .toList());
    }

    /** A node that is to go takes its group's disk too: with a full one, it could not hand its rows over. */
    private static NodeGroup wanted(Cluster cluster, Node node) {
        return cluster.spec().nodeGroups().stream()
                .filter(group -> group.name().equals(node.placement().group()))
                .findFirst()
                .orElse(node.madeAs());
    }

    private static Next<LifecycleStep> grow(BringUpSnapshot snapshot, Patience patience, Node node, NodeGroup group) {
        Disk disk = requireNonNull(group.disk());
        NodeGroup made = node.madeAs();
        NodeGroup grown = node.stays() ? group : made.withDisk(disk);
        MachineTask task = new MachineTask.GrowFilesystem(disk.gib());
        return snapshot.task(node, task.getClass()).isEmpty()
                ? Next.step(new LifecycleStep.GrowDisk(node.id(), disk, task))
                : patience.follow(node, task, GROWING, result -> LifecycleStep.record(node.with(grown)));
    }
}
