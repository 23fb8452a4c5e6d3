package dev.airdock.core.clusters;

import dev.airdock.core.placement.PlacedNode;
import java.util.UUID;

/** A new node that takes the name and the work of one that is to be retired. */
public record Successor(UUID predecessorId, String zone, Launch launch) {
    /** One that begins as its predecessor did. */
    public static Successor afresh(Cluster cluster, Node node) {
        return new Successor(node.id(), node.placement().zone(), Launch.first(cluster.isSpot(node)));
    }

    public Node succeed(Node predecessor, UUID id) {
        PlacedNode place = predecessor.placement();
        return new Node(
                id,
                new PlacedNode(place.name(), place.group(), zone, place.services()),
                predecessor.tokens(),
                launch,
                null);
    }
}
