package dev.airdock.core.lifecycle;

import dev.airdock.core.backups.BackupSnapshot;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.machines.Machine;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that a stop or a delete is planned from.
 *
 * @param force whether the user accepts the loss of notes that are not backed up
 * @param finalBackup null if the cluster runs no Zeppelin
 */
public record TakeDownSnapshot(
        Cluster cluster,
        Map<UUID, Machine> machines,
        boolean force,
        @Nullable BackupSnapshot finalBackup,
        Instant changedAt) {}
