package dev.airdock.core.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.SpecReader;
import dev.airdock.protocol.Service;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RosterTest {
    private static final String MAIN = "{name: main, instanceType: r4.xlarge, count: %d}";

    @Property(tries = 60, seed = "1")
    void aNewClusterIsItsOwnRoster(@ForAll @IntRange(min = 1, max = 7) int ring, @ForAll @IntRange(max = 4) int spark) {
        Cluster cluster = cluster(
                MAIN.formatted(ring), "{name: more, instanceType: r4.xlarge, services: [spark], count: " + spark + "}");

        assertThat(Roster.of(cluster)).isEqualTo(cluster.nodes());
    }

    @Property(tries = 60, seed = "2")
    void racksStayEvenAndRolesStayPutThroughAnyCounts(
            @ForAll @Size(5) List<@IntRange(min = 3, max = 12) Integer> counts) {
        Cluster cluster = cluster(MAIN.formatted(3));
        List<Node> founders = cluster.nodes();

        for (int count : counts) {
            Cluster rostered = rostered(cluster, MAIN.formatted(count));
            assertThat(Roster.of(rostered)).isEqualTo(rostered.nodes());
            cluster = settled(rostered);

            Collection<Long> racks = cluster.nodes().stream()
                    .collect(Collectors.groupingBy(node -> node.placement().zone(), Collectors.counting()))
                    .values();
            assertThat(cluster.nodes()).hasSize(count).containsAll(founders);
            assertThat(Collections.max(racks) - Collections.min(racks)).isLessThanOrEqualTo(1);
            assertThat(cluster.nodes().stream().flatMap(node -> node.tokens().stream()))
                    .hasSize(16 * count)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void oneNodeGrowsIntoThreeRacksWithThreeSeats() {
        List<Node> nodes =
                rostered(cluster(MAIN.formatted(1)), MAIN.formatted(3)).nodes();

        assertThat(nodes).extracting(node -> node.placement().zone()).doesNotHaveDuplicates();
        assertThat(nodes).extracting(node -> node.tenure().seat()).containsExactly(1, 2, 3);
        assertThat(nodes).extracting(node -> node.holds(Service.ZOOKEEPER)).containsExactly(true, false, false);
    }

    @Test
    void aRingThatCouldNotComeOutEvenStaysInItsRack() {
        assertThat(rostered(cluster(MAIN.formatted(2)), MAIN.formatted(3)).nodes())
                .extracting(node -> node.placement().zone())
                .containsOnly("us-east-1a");
    }

    @Test
    void aSurplusNodeIsNotKeptIfThatWouldMakeTwoRacks() {
        Cluster growing = rostered(cluster(MAIN.formatted(1)), MAIN.formatted(3));
        Cluster regretted = rostered(growing, MAIN.formatted(1));

        assertThat(settled(rostered(regretted, MAIN.formatted(2))).nodes())
                .extracting(node -> node.placement().zone())
                .containsExactly("us-east-1a", "us-east-1a");
    }

    @Test
    void aSurplusNodeIsKeptByALaterSpecUnlessItHasBegunToLeave() {
        Cluster four = cluster(MAIN.formatted(4));
        Cluster shrinking = rostered(four, MAIN.formatted(3));
        Cluster leaving = shrinking.with(shrinking.nodes().stream()
                .map(node -> node.stays() ? node : node.with(node.tenure().at(Tenure.Stage.LEAVING)))
                .toList());

        assertThat(rostered(shrinking, MAIN.formatted(4)).nodes()).isEqualTo(four.nodes());
        assertThat(settled(rostered(leaving, MAIN.formatted(5))).nodes())
                .extracting(Node::name)
                .containsExactly("main-1", "main-2", "main-3", "main-5", "main-6");
    }

    @Test
    void aGroupThatGoesHoldsItsRolesUntilItHandsThemOver() {
        Cluster moving = rostered(cluster(MAIN.formatted(3)), "{name: arm, instanceType: r7g.xlarge, count: 3}");

        assertThat(moving.running(Service.ZOOKEEPER))
                .extracting(Node::name)
                .containsExactly("main-1", "main-2", "main-3");
        assertThat(moving.zeppelinNode().map(Node::name)).contains("main-1");
        assertThat(settled(moving).running(Service.ZOOKEEPER))
                .extracting(Node::name)
                .containsExactly("arm-1", "arm-2", "arm-3");
        assertThat(settled(moving).zeppelinNode().map(Node::name)).contains("arm-1");
    }

    private static Cluster cluster(String... groups) {
        ClusterSpec spec = spec(groups);
        Site site = Site.assumed(spec);
        UUID id = new UUID(0, 0);
        Standing standing = Standing.NEW.serving().with(Standing.Ring.SECURED);
        List<Node> nodes = Node.place(spec, site, UUID::randomUUID).stream()
                .map(RosterTest::found)
                .toList();
        return new Cluster(id, spec, 1, standing, site, null, List.of(), Map.of(), Instant.EPOCH, id, nodes, List.of());
    }

    private static Cluster rostered(Cluster cluster, String... groups) {
        Cluster wanting = cluster.wanting(spec(groups), cluster.site(), List.of());
        return wanting.with(Roster.of(wanting));
    }

    /** As it is once the change is done. */
    private static Cluster settled(Cluster cluster) {
        return cluster.with(cluster.nodes().stream()
                .filter(Node::stays)
                .map(node -> found(node)
                        .with(node.tenure()
                                .at(Tenure.Stage.MEMBER)
                                .awaiting(node.tenure().awaits(), false)))
                .toList());
    }

    private static Node found(Node node) {
        return node.with(new Node.Found(node.name(), node.instanceType(), 30_000));
    }

    private static ClusterSpec spec(String... groups) {
        return SpecReader.read(("{name: test, provider: ec2, region: us-east-1, nodeGroups: " + List.of(groups) + "}")
                .getBytes(UTF_8));
    }
}
