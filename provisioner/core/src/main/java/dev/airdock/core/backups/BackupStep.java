package dev.airdock.core.backups;

import dev.airdock.protocol.TaskResult;
import java.util.UUID;

/** A step of a backup. */
public sealed interface BackupStep {
    record Upload(UUID nodeId, String backupId) implements BackupStep {}

    /** Writes the manifest, which comes last: without one, a zip is no backup. */
    record WriteManifest(String backupId, TaskResult.BackedUp upload) implements BackupStep {}
}
