package dev.airdock.ec2;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.machines.Machine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The last look at each cluster's machines. Every report of an agent has the planner ask, and EC2 throttles. */
final class Sightings {
    private static final Duration WHILE_CHANGING = Duration.ofSeconds(1);
    private static final Duration WHILE_STEADY = Duration.ofSeconds(10);

    /** A look counts for one operation only, since another replica may have run the one between. */
    private record Sighting(UUID operationId, Map<UUID, Machine> machines, Instant until) {}

    private final Map<UUID, Sighting> byCluster = new ConcurrentHashMap<>();
    private final Clock clock;

    Sightings(Clock clock) {
        this.clock = clock;
    }

    Map<UUID, Machine> of(Cluster cluster, Supplier<Map<UUID, Machine>> look) {
        byCluster.values().removeIf(sighting -> sighting.until().isBefore(clock.instant()));
        Sighting last = byCluster.get(cluster.id());
        if (last != null && last.operationId().equals(cluster.operationId())) {
            return last.machines();
        }
        Map<UUID, Machine> machines = look.get();
        boolean steady = machines.size() == cluster.allNodes().size()
                && machines.values().stream().allMatch(machine -> machine.power() == Machine.Power.ON);
        Instant until = clock.instant().plus(steady ? WHILE_STEADY : WHILE_CHANGING);
        byCluster.put(cluster.id(), new Sighting(cluster.operationId(), machines, until));
        return machines;
    }

    void forget(Cluster cluster) {
        byCluster.remove(cluster.id());
    }
}
