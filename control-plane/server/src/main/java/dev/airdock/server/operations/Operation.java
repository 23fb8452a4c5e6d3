package dev.airdock.server.operations;

import static java.util.Objects.requireNonNull;

import dev.airdock.protocol.Wire;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What was asked for, as a kind of operation sees it.
 *
 * @param cluster null for the kinds that belong to none
 * @param changedAt when one of its steps last began or ended
 */
public record Operation(
        UUID id, String kind, @Nullable Subject cluster, String request, Instant createdAt, Instant changedAt) {

    public record Subject(UUID id, String name) {}

    public UUID clusterId() {
        return requireNonNull(cluster, kind).id();
    }

    public String clusterName() {
        return requireNonNull(cluster, kind).name();
    }

    public <T> T request(Class<T> type) {
        return Wire.read(request, type);
    }
}
