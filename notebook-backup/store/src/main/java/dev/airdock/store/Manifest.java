package dev.airdock.store;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * What makes an uploaded zip a backup. It holds all that listing and restoring need, so the bucket alone is enough.
 *
 * @param cluster the cluster's name when the backup was taken
 * @param sha256 of the whole zip
 * @param unreadable note files that were not valid notes; the zip holds their bytes
 */
public record Manifest(
        int formatVersion,
        String id,
        UUID clusterId,
        String cluster,
        Instant createdAt,
        int noteCount,
        long bytes,
        String sha256,
        List<String> unreadable) {

    public static final int FORMAT_VERSION = 1;

    public String archiveKey() {
        return BackupStore.archiveKey(clusterId, id);
    }
}
