package dev.airdock.server.simulation.plane;

import dev.airdock.core.runtimes.RuntimeUpgrade;
import dev.airdock.core.spec.Provider;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Stands in for the choice of runtimes: one line of each engine, of which newer builds come out. */
public final class Releases {
    public static final List<String> RUNTIMES =
            List.of("cassandra", "spark", "zeppelin", "zeppelin-launcher", "zookeeper");

    private final Map<String, Integer> builds = new HashMap<>();

    private boolean installed;

    Releases(boolean installed) {
        this.installed = installed;
    }

    public void publish(String runtime) {
        builds.merge(runtime, 1, Integer::sum);
    }

    List<RuntimeRef> forCluster(Provider provider) {
        if (provider == Provider.EC2 && !installed) {
            return List.of();
        }
        return RUNTIMES.stream()
                .map(name -> new RuntimeRef(name, name + "-" + builds.getOrDefault(name, 0)))
                .toList();
    }

    void installMissing(Provider provider, Operation operation, Lease lease) {
        lease.write(() -> installed = true);
    }

    RuntimeUpgrade upgrade(Provider provider, List<RuntimeRef> pinned) {
        List<RuntimeUpgrade.Move> moves = forCluster(provider).stream()
                .filter(newest -> !pinned.contains(newest))
                .map(newest -> new RuntimeUpgrade.Move(newest.name(), "1", "1"))
                .toList();
        return new RuntimeUpgrade(forCluster(provider), moves, List.of());
    }
}
