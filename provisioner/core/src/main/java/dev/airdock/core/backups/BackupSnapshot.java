package dev.airdock.core.backups;

import dev.airdock.core.clusters.Node;
import dev.airdock.core.operations.TaskStatus;
import java.time.Instant;

/**
 * The backup that one operation takes: by itself, or before a restore, a stop or a delete.
 *
 * @param backupId made from the operation's id, so that every attempt writes the same object
 * @param node the node that holds the notes
 * @param recorded whether the manifest and the row are written
 */
public record BackupSnapshot(
        String backupId, Instant startedAt, Node node, boolean reachable, TaskStatus task, boolean recorded) {}
