package dev.airdock.core.placement;

import dev.airdock.protocol.Service;
import java.util.List;

/** A node's place in its cluster. It is decided once and stored. */
public record PlacedNode(String name, String group, String zone, List<Service> services) {
    public boolean runs(Service service) {
        return services.contains(service);
    }
}
