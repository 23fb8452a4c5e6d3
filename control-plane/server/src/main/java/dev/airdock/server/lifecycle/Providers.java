package dev.airdock.server.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.machines.Machine;
import dev.airdock.core.machines.MachineProvider;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.Provider;
import dev.airdock.local.LocalProvider;
import dev.airdock.server.http.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.stereotype.Component;

/** The providers that this control plane has. */
@Component
class Providers {
    @Configuration(proxyBeanMethods = false)
    static class Local {
        @Bean
        @ConditionalOnProperty("airdock.local.directory")
        MachineProvider localProvider(LocalSettings settings) throws IOException {
            return new LocalProvider(
                    Path.of(requireNonNull(settings.directory())),
                    Path.of(requireNonNull(settings.agentLib(), "airdock.local.agent-lib is not set")),
                    settings.memoryMib());
        }
    }

    private final List<MachineProvider> providers;

    Providers(ObjectProvider<MachineProvider> providers) {
        this.providers = providers.stream().toList();
    }

    boolean has(Provider kind) {
        return providers.stream().anyMatch(provider -> provider.provider() == kind);
    }

    MachineProvider of(ClusterSpec spec) {
        return providers.stream()
                .filter(provider -> provider.provider() == spec.provider())
                .findFirst()
                .orElseThrow(() -> Refusal.invalid(
                        "provider",
                        spec.provider().toString(),
                        "This control plane can plan clusters on " + spec.provider() + ", but not launch them.",
                        "Use one of "
                                + providers.stream()
                                        .map(MachineProvider::provider)
                                        .toList() + "."));
    }

    Map<UUID, Machine> machines(Cluster cluster) {
        return of(cluster.spec()).find(cluster.allNodes().stream().map(Node::id).toList());
    }
}
