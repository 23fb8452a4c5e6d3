package dev.airdock.core.lifecycle;

import static dev.airdock.core.lifecycle.World.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.core.clusters.Node;
import dev.airdock.core.machines.Holding;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SweepTest {
    private final CloudWorld world = CloudWorld.of("a", CloudWorld.MAIN.formatted(1));
    private final UUID gone = UUID.randomUUID();

    @Test
    void removesOnlyWhatWasMeantToBeGone() {
        Holding late = new Holding(Holding.Kind.INSTANCE, "i-1", null, gone, null, false);
        Holding kept = new Holding(Holding.Kind.VOLUME, "vol-1", null, gone, NOW, false);
        Holding attached = new Holding(Holding.Kind.VOLUME, "vol-2", null, gone, NOW, true);
        Holding group = new Holding(Holding.Kind.FIREWALL, "sg-1", gone, null, null, false);

        assertThat(sweep(late, kept, attached, group)).isEqualTo(new Sweep(List.of(late, kept, group), List.of()));
    }

    @Test
    void leavesAloneWhatTheDatabaseDoesNotKnow() {
        world.bringUp();
        Node node = world.cluster.nodes().get(0);
        UUID cluster = world.cluster.id();
        Holding ours = new Holding(Holding.Kind.INSTANCE, node.launch().machineId(), cluster, node.id(), null, false);
        Holding twin = new Holding(Holding.Kind.INSTANCE, "i-2", cluster, node.id(), null, false);
        Holding younger = new Holding(Holding.Kind.INSTANCE, "i-3", cluster, UUID.randomUUID(), null, false);
        Holding untagged = new Holding(Holding.Kind.VOLUME, "vol-1", null, null, NOW, false);
        Holding restored = new Holding(Holding.Kind.VOLUME, "vol-2", null, gone, NOW.plusSeconds(3600), false);

        assertThat(sweep(ours, twin, younger, untagged, restored))
                .isEqualTo(new Sweep(List.of(), List.of(twin, younger, untagged, restored)));
    }

    private Sweep sweep(Holding... holdings) {
        return Sweep.of(List.of(holdings), List.of(world.cluster), Map.of(gone, NOW));
    }
}
