package dev.airdock.server.lifecycle;

import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.lifecycle.Upkeep;
import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.protocol.NodeReport;
import dev.airdock.server.access.Actor;
import dev.airdock.server.agents.Agents;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.operations.Operations;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Begins an update of each running cluster in a cloud that needs one, as when a spot node is taken back. */
@Component
class UpkeepWatch {
    private static final Logger LOG = LoggerFactory.getLogger(UpkeepWatch.class);

    private final Clusters clusters;
    private final Operations operations;
    private final Agents agents;
    private final Providers providers;
    private final Lifecycle lifecycle;
    private final Clock clock;

    UpkeepWatch(
            Clusters clusters,
            Operations operations,
            Agents agents,
            Providers providers,
            Lifecycle lifecycle,
            Clock clock) {
        this.clusters = clusters;
        this.operations = operations;
        this.agents = agents;
        this.providers = providers;
        this.lifecycle = lifecycle;
        this.clock = clock;
    }

    @Scheduled(initialDelay = 3, fixedDelay = 3, timeUnit = TimeUnit.SECONDS)
    void look() {
        for (Cluster cluster : clusters.all()) {
            try {
                if (cluster.inCloud() && cluster.standing().phase() == Standing.Phase.RUNNING && isDue(cluster)) {
                    lifecycle.upkeep(cluster);
                }
            } catch (NotYetException | RefusedException e) {
                LOG.warn("Could not look at the spot nodes of {}: {}", cluster.name(), e.getMessage());
            }
        }
    }

    private boolean isDue(Cluster cluster) {
        OperationView last = operations.get(Actor.SYSTEM, cluster.operationId());
        if (last.state() == OperationState.RUNNING) {
            return false;
        }
        Map<UUID, NodeReport> reports = new HashMap<>();
        agents.live(List.of(cluster.id())).forEach((node, live) -> reports.put(node, live.report()));
        boolean hasSpot = cluster.nodes().stream().anyMatch(cluster::isSpot);
        return Upkeep.isDue(
                cluster,
                reports,
                hasSpot ? providers.machines(cluster) : Map.of(),
                last.state() == OperationState.SUCCEEDED ? null : last.finishedAt(),
                clock.instant());
    }
}
