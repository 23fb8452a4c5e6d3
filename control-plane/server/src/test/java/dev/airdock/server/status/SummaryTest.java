package dev.airdock.server.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.api.ClusterState;
import dev.airdock.api.Verdict;
import dev.airdock.server.clusters.Glance;
import dev.airdock.server.health.Alerts.Count;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SummaryTest {
    private static final Glance WELL = new Glance("well", ClusterState.RUNNING, null, new Glance.Nodes(3, 3, 3, 3));
    private static final Glance UNSEEN = new Glance("unseen", ClusterState.RUNNING, null, new Glance.Nodes(3, 0, 0, 0));
    private static final Glance SICK = new Glance("sick", ClusterState.RUNNING, null, new Glance.Nodes(3, 3, 3, 2));

    @Test
    void plannedWorkIsAllRightWhileItCanBeSeen() {
        Glance restarting = new Glance("restarting", ClusterState.UPDATING, null, new Glance.Nodes(1, 1, 0, 0));
        Glance coming = new Glance("coming", ClusterState.CREATING, null, new Glance.Nodes(3, 0, 0, 0));

        assertThat(summary(List.of(), WELL, restarting, coming).headline())
                .isEqualTo("All right. 3 clusters: 1 being created, 1 running, 1 being changed.");
        assertThat(Finding.of(new Glance("lost", ClusterState.UPDATING, null, new Glance.Nodes(3, 0, 0, 0)))
                        .verdict())
                .isEqualTo(Verdict.UNKNOWN);
    }

    @Test
    void whatCannotBeSeenOutranksAWarningButNotWhatIsKnownToBeCritical() {
        assertThat(summary(List.of(), WELL, SICK, UNSEEN).headline())
                .isEqualTo("Cannot tell. 2 of 3 clusters need attention, 1 of them out of reach.");
        assertThat(summary(List.of(new Count(null, 1, 0, 0)), UNSEEN).verdict()).isEqualTo(Verdict.CRITICAL);
    }

    @Test
    void anAlertAboutNoClusterCountsAndASilencedOneIsOnlyMentioned() {
        assertThat(summary(List.of(new Count(null, 0, 1, 0))).headline())
                .isEqualTo("Needs attention. There are no clusters. 1 alert is open.");
        assertThat(summary(List.of(new Count("well", 0, 0, 2)), WELL).headline())
                .isEqualTo("All right. The cluster 'well' is running. 2 alerts are silenced.");
    }

    @Test
    void theControlPlanesOwnTroublesCount() {
        assertThat(new Summary(List.of(), List.of(), false, 0).headline())
                .startsWith("Needs attention")
                .endsWith("The object store is failing.");
        assertThat(new Summary(List.of(), List.of(), true, 1).verdict()).isEqualTo(Verdict.WARNING);
    }

    private static Summary summary(List<Count> alerts, Glance... clusters) {
        return new Summary(
                Stream.of(clusters)
                        .map(Finding::of)
                        .sorted(Finding.GRAVEST_FIRST)
                        .toList(),
                alerts,
                true,
                0);
    }
}
