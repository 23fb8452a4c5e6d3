package dev.airdock.server.operations;

import dev.airdock.protocol.Wire;
import java.time.Instant;
import java.util.UUID;

/**
 * What was asked for, as a kind of operation sees it.
 *
 * @param changedAt when one of its steps last ended
 */
public record Operation(
        UUID id,
        String kind,
        UUID clusterId,
        String clusterName,
        String request,
        Instant createdAt,
        Instant changedAt) {

    public <T> T request(Class<T> type) {
        return Wire.read(request, type);
    }
}
