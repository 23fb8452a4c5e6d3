package dev.airdock.api;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * A finished backup of a cluster's notebooks.
 *
 * @param unreadable note files that were not valid notes; the zip holds their bytes
 */
public record BackupView(
        String id,
        String cluster,
        UUID clusterId,
        Instant createdAt,
        int noteCount,
        long bytes,
        List<String> unreadable) {}
