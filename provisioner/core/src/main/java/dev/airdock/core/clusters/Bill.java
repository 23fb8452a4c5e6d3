package dev.airdock.core.clusters;

import dev.airdock.core.costs.Charge;
import dev.airdock.core.sizing.Cost;
import java.math.BigDecimal;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the nodes that a cluster really has cost, which during a change is not what its spec would. */
public final class Bill {
    private Bill() {}

    /** What it costs now. A node costs nothing until it has been launched. */
    public static Charge hourly(Cluster cluster) {
        return Cost.hourly(items(cluster, Bill::isLaunched, cluster.standing().phase() != Standing.Phase.STOPPED));
    }

    /** What it would cost each hour after a stop, which gives up its spot nodes and its retired ones. */
    public static Charge stopped(Cluster cluster) {
        return Cost.hourly(
                cluster.nodes().stream().filter(node -> !cluster.isSpot(node)).map(node -> item(cluster, node, false)));
    }

    /** With a machine for every node, and all of them on. */
    public static BigDecimal runningUsd(Cluster cluster) {
        return Cost.hourlyUsd(items(cluster, node -> true, true));
    }

    /** A retired node is off, and costs its disks for as long as it is kept. */
    private static Stream<Cost.Item> items(Cluster cluster, Predicate<Node> counts, boolean on) {
        return Stream.concat(
                cluster.nodes().stream().filter(counts).map(node -> item(cluster, node, on)),
                cluster.retired().stream().filter(counts).map(node -> item(cluster, node, false)));
    }

    private static boolean isLaunched(Node node) {
        return node.launch().machineId() != null || node.found() != null;
    }

    private static Cost.Item item(Cluster cluster, Node node, boolean on) {
        return new Cost.Item(
                on ? cluster.site().typeOf(node).usdPerHour() : BigDecimal.ZERO,
                node.madeAs().disk(),
                1);
    }
}
