package dev.airdock.core.sizing;

import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.core.placement.PlacedNode;
import dev.airdock.core.placement.Placement;
import dev.airdock.core.spec.Memory;
import dev.airdock.core.spec.NodeGroup;
import dev.airdock.protocol.Service;
import java.util.List;

/**
 * A node as sizing sees it.
 *
 * @param memoryMiB what the agent measured, or else the type's. Heaps follow the type, so that the nodes of a group are
 *     alike; executors and the page cache absorb the difference.
 */
record Host(PlacedNode placement, NodeGroup group, InstanceType type, int memoryMiB) {
    boolean runs(Service service) {
        return placement.runs(service);
    }

    /** That fraction of the type's memory. */
    int share(int numerator, int denominator) {
        return type.memoryMiB() * numerator / denominator;
    }

    /** The heap that the spec gives a service, or else the one that sizing would. */
    int heap(Service service, int sized) {
        Memory chosen = group.heap().get(service);
        return chosen == null ? sized : chosen.mib();
    }

    String heapReason(Service service, String sized) {
        return group.heap().containsKey(service) ? "Set by the group's heap." + service + "." : sized;
    }

    Host on(InstanceType other) {
        return new Host(placement, group, other, isAutoscaled() ? sureMiB(other) : other.memoryMiB());
    }

    Host with(int otherMiB) {
        return new Host(placement, group, type, otherMiB);
    }

    /** Its memory, brought down to a step of 1/128 of the type's: machines of one type differ by a few MiB. */
    int roundedMiB() {
        int step = type.memoryMiB() / 128;
        return type.memoryMiB() + Math.floorDiv(memoryMiB - type.memoryMiB(), step) * step;
    }

    boolean isOf(NodeGroup other) {
        return group.name().equals(other.name());
    }

    boolean isAutoscaled() {
        return group.autoscale() != null;
    }

    /** What a machine that nobody has seen is taken to have. In a cloud, the kernel and the hypervisor keep some. */
    static int sureMiB(InstanceType type) {
        return type.local() ? type.memoryMiB() : type.memoryMiB() - type.memoryMiB() / 16;
    }

    /** A worker of the group that need not exist, and is not Zeppelin's. If seated, it has ZooKeeper and a master. */
    static Host typical(NodeGroup group, InstanceType type, int memoryMiB, boolean seated) {
        List<Service> services = Placement.services(group, seated, false);
        return new Host(
                new PlacedNode(group.name() + "-N", group.name(), "any zone", services), group, type, memoryMiB);
    }
}
