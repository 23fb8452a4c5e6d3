package dev.airdock.server.lifecycle;

import dev.airdock.core.clusters.Standing;
import dev.airdock.core.machines.Machine;
import dev.airdock.core.spec.Provider;
import dev.airdock.server.clusters.Clusters;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Local machines stop with {@code airdock down} or with their host. This starts those that should be running. */
@Component
class Resumption {
    private final Clusters clusters;
    private final Providers providers;
    private final Lifecycle lifecycle;

    Resumption(Clusters clusters, Providers providers, Lifecycle lifecycle) {
        this.clusters = clusters;
        this.providers = providers;
        this.lifecycle = lifecycle;
    }

    /** Before the control plane says that it is ready, so that no one sees such a cluster as running. */
    @EventListener(ApplicationStartedEvent.class)
    void resume() {
        clusters.all().stream()
                .filter(cluster -> cluster.spec().provider() == Provider.LOCAL
                        && providers.has(Provider.LOCAL)
                        && cluster.standing().phase() == Standing.Phase.RUNNING
                        && providers.machines(cluster).values().stream()
                                .anyMatch(machine -> machine.power() != Machine.Power.ON))
                .forEach(cluster -> lifecycle.resume(cluster.name()));
    }
}
