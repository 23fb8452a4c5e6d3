package dev.airdock.api;

import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A cluster as it is now.
 *
 * @param operationId the newest operation that created, changed, stopped, started or is deleting it
 */
public record ClusterView(
        UUID id,
        String name,
        ClusterState state,
        Health health,
        ClusterSpec spec,
        Instant createdAt,
        UUID operationId,
        List<NodeView> nodes) {

    public record NodeView(
            String name,
            String zone,
            @Nullable String address,
            Health health,
            @Nullable Long agentPid,
            @Nullable HostFigures figures,
            List<ServiceView> services) {}

    /** The detail is the engine's own answer, or why it failed to start. */
    public record ServiceView(
            Service name,
            ServiceReport.State state,
            @Nullable Long pid,
            boolean leader,
            @Nullable String detail) {}
}
