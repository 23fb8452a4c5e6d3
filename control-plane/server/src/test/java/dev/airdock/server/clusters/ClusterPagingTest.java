package dev.airdock.server.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.api.ClusterView;
import dev.airdock.api.Page;
import dev.airdock.server.ServerTest;
import dev.airdock.server.SettledClusters;
import dev.airdock.server.access.Actor;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class ClusterPagingTest extends ServerTest {
    @Autowired
    SettledClusters settled;

    @Autowired
    Fleet fleet;

    @Test
    void aPageEndsWithTheClusterThatBringsItToFiveHundredNodes() {
        String prefix = unique("paged");
        List<String> names = List.of(prefix + "-a", prefix + "-b", prefix + "-c");
        try {
            settled.add(spec(names.get(2), 1));
            settled.add(spec(names.get(1), 499));
            settled.add(spec(names.get(0), 1));

            Page<ClusterView> first = fleet.list(Actor.SYSTEM, prefix, null);
            Page<ClusterView> second = fleet.list(Actor.SYSTEM, prefix, first.nextPageToken());

            assertThat(first.items()).map(ClusterView::name).isEqualTo(names.subList(0, 2));
            assertThat(second.items()).map(ClusterView::name).containsExactly(names.get(2));
            assertThat(second.nextPageToken()).isNull();
        } finally {
            names.forEach(settled::remove);
        }
    }
}
