package dev.airdock.core.clusters;

import dev.airdock.core.engines.RingTokens;
import dev.airdock.core.placement.PlacedNode;
import dev.airdock.core.placement.Placement;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.protocol.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A node as it is stored.
 *
 * @param tokens its place in Cassandra's ring; empty if it runs no Cassandra
 * @param launch never asked for, outside a cloud
 * @param found null until its agent first reports
 */
public record Node(
        UUID id,
        PlacedNode placement,
        List<Long> tokens,
        Launch launch,
        @Nullable Found found) {
    /** What the machine turned out to be. Memory differs a little from boot to boot, so the first figure stands. */
    public record Found(String address, int memoryMiB) {}

    public String name() {
        return placement.name();
    }

    /** The nodes of a new cluster. */
    public static List<Node> place(ClusterSpec spec, Site site, Supplier<UUID> ids) {
        List<PlacedNode> placement = Placement.of(spec, site.zones());
        List<PlacedNode> ring =
                placement.stream().filter(node -> node.runs(Service.CASSANDRA)).toList();
        List<Node> nodes = new ArrayList<>();
        int ringIndex = 0;
        for (PlacedNode node : placement) {
            List<Long> tokens = node.runs(Service.CASSANDRA) ? RingTokens.of(ringIndex++, ring.size()) : List.of();
            nodes.add(new Node(
                    ids.get(),
                    node,
                    tokens,
                    Launch.first(spec.group(node.group()).spot()),
                    null));
        }
        return List.copyOf(nodes);
    }
}
