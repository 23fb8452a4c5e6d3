package dev.airdock.core.lifecycle;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Firewall;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.machines.Machine;
import dev.airdock.protocol.NodeReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** When a running cluster needs an update that no one has asked for. */
public final class Upkeep {
    /** How long after an update that failed the next one is begun. */
    private static final Duration PAUSE = Duration.ofMinutes(2);

    private Upkeep() {}

    /**
     * Whether a spot node is to be replaced, or an update has left something undone.
     *
     * @param reports by node, of the agents in reach
     * @param failedAt when its last operation ended, unless that succeeded
     */
    public static boolean isDue(
            Cluster cluster,
            Map<UUID, NodeReport> reports,
            Map<UUID, Machine> machines,
            @Nullable Instant failedAt,
            Instant now) {
        Firewall firewall = cluster.firewall();
        boolean undone = (firewall != null
                        && firewall.opened() != null
                        && firewall.opened().revision() != cluster.revision())
                || !cluster.retired().isEmpty()
                || cluster.nodes().stream().anyMatch(node -> node.found() == null);
        boolean takenBack = cluster.nodes().stream()
                .anyMatch(node -> isTakenBack(cluster, node, reports.get(node.id()), machines, now));
        return (undone || takenBack) && (failedAt == null || !now.isBefore(failedAt.plus(PAUSE)));
    }

    /** Whether a machine that has been in use will never run again. */
    static boolean isLost(Node node, Map<UUID, Machine> machines, Instant now) {
        Machine machine = machines.get(node.id());
        return node.found() != null && (machine == null ? !node.launch().mayBeHidden(now) : machine.lost());
    }

    static boolean isTakenBack(
            Cluster cluster, Node node, @Nullable NodeReport report, Map<UUID, Machine> machines, Instant now) {
        return cluster.isSpot(node) && ((report != null && report.interrupted()) || isLost(node, machines, now));
    }
}
