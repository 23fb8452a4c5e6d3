package dev.airdock.core.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.SpecReader;
import org.junit.jupiter.api.Test;

class SpecChangeTest {
    private static final String ALL = "cassandra, spark, zeppelin";
    private static final ClusterSpec LARGER = World.spec(4, ALL, "");
    private static final ClusterSpec TUNED = World.spec(3, ALL, "properties: {spark: {spark.task.maxFailures: 2}}");

    @Test
    void aScheduleChangesAtAnyTime() {
        Cluster running = World.running().cluster;

        assertThat(SpecChange.between(running, running.spec(), true)).isEqualTo(SpecChange.NONE);
        assertThat(SpecChange.between(running, World.spec(3, ALL, "backup: {schedule: '5 * * * *'}"), true))
                .isEqualTo(SpecChange.IN_PLACE);
    }

    @Test
    void onlyAClusterThatNeverServedIsBuiltAgain() {
        assertThat(SpecChange.between(new World(3, ALL).cluster, LARGER, true)).isEqualTo(SpecChange.START_OVER);
        assertThatThrownBy(() -> SpecChange.between(World.running().cluster, LARGER, false))
                .hasMessageStartingWith("nodeGroups: ");
    }

    @Test
    void propertiesChangeOnlyWhileStopped() {
        World world = World.running();
        assertThatThrownBy(() -> SpecChange.between(world.cluster, TUNED, false))
                .hasMessageContaining("Stop the cluster");

        world.run(() -> TakeDownPlanner.stop(world.down(false), World.NOW));

        assertThat(SpecChange.between(world.cluster, TUNED, false)).isEqualTo(SpecChange.IN_PLACE);
    }

    @Test
    void ofWhatEc2IsToldOnlyTheFirewallChangesOnceAClusterHasRun() {
        CloudWorld world = CloudWorld.of("abc", CloudWorld.MAIN.formatted(3));
        assertThat(SpecChange.between(world.cluster, world.cluster.spec(), true))
                .isEqualTo(SpecChange.NONE);
        assertThat(SpecChange.between(world.cluster, world.cluster.spec(), false))
                .isEqualTo(SpecChange.START_OVER);
        world.bringUp();

        assertThat(SpecChange.between(world.cluster, onEc2("firewall: [{cidr: 10.0.0.0/8}]"), false))
                .isEqualTo(SpecChange.IN_PLACE);
        assertThatThrownBy(() -> SpecChange.between(world.cluster, onEc2("tags: {a: b}"), false))
                .hasMessageStartingWith("tags: ");
    }

    private static ClusterSpec onEc2(String more) {
        String spec = "name: test\nprovider: ec2\nnodeGroups: [" + CloudWorld.MAIN.formatted(3) + "]\n" + more;
        return SpecReader.read(spec.getBytes(UTF_8));
    }
}
