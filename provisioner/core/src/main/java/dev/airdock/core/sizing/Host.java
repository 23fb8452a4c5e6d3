package dev.airdock.core.sizing;

import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.core.placement.PlacedNode;
import dev.airdock.core.spec.Memory;
import dev.airdock.core.spec.NodeGroup;
import dev.airdock.protocol.Service;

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
        return new Host(placement, group, other, other.memoryMiB());
    }
}
