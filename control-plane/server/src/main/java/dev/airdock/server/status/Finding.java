package dev.airdock.server.status;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.api.ClusterState;
import dev.airdock.api.Verdict;
import dev.airdock.core.words.Plural;
import dev.airdock.server.clusters.Glance;
import dev.airdock.server.health.Alerts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one cluster.
 *
 * @param trouble what is wrong with it, besides its alerts
 */
record Finding(Glance cluster, Verdict verdict, @Nullable String trouble) {
    /** Among clusters with the same verdict, those that are being changed are the most worth a line. */
    private static final List<ClusterState> AT_REST = List.of(ClusterState.RUNNING, ClusterState.STOPPED);

    static final Comparator<Finding> GRAVEST_FIRST = Comparator.comparing(Finding::verdict)
            .thenComparing(finding -> AT_REST.indexOf(finding.cluster().state()))
            .thenComparing(finding -> finding.cluster().name());

    /** It goes by the nodes as they are now, so it does not wait for an alert, and no silence hides it. */
    static Finding of(Glance cluster) {
        return Optional.ofNullable(cluster.nodes())
                .flatMap(nodes -> ofNodes(cluster, nodes))
                .orElseGet(() -> ofLastChange(cluster));
    }

    static Verdict of(Alerts.Count alerts) {
        return alerts.critical() > 0 ? Verdict.CRITICAL : alerts.warnings() > 0 ? Verdict.WARNING : Verdict.OK;
    }

    Finding atLeast(Verdict other) {
        return other.compareTo(verdict) < 0 ? new Finding(cluster, other, trouble) : this;
    }

    private static Optional<Finding> ofNodes(Glance cluster, Glance.Nodes nodes) {
        boolean running = cluster.state() == ClusterState.RUNNING;
        if ((running || cluster.state() == ClusterState.UPDATING) && nodes.inReach() == 0) {
            return Optional.of(new Finding(cluster, Verdict.UNKNOWN, "No agent is in reach"));
        }
        // A change takes services down on purpose. What it does not explain raises an alert.
        if (!running || nodes.serving() == nodes.all()) {
            return Optional.empty();
        }
        if (nodes.alive() == 0) {
            return Optional.of(new Finding(cluster, Verdict.CRITICAL, "No service answers"));
        }
        String trouble = nodes.inReach() < nodes.all()
                ? share(nodes, nodes.inReach()) + " out of reach"
                : "Services are down on " + share(nodes, nodes.serving());
        return Optional.of(new Finding(cluster, Verdict.WARNING, trouble));
    }

    private static Finding ofLastChange(Glance cluster) {
        if (cluster.failedChange() == null && cluster.state() != ClusterState.FAILED) {
            return new Finding(cluster, Verdict.OK, null);
        }
        String change = requireNonNullElse(cluster.failedChange(), "change");
        return new Finding(cluster, Verdict.WARNING, "The last " + change + " did not finish");
    }

    private static String share(Glance.Nodes nodes, int well) {
        return (nodes.all() - well) + " of " + Plural.of(nodes.all(), "node");
    }
}
