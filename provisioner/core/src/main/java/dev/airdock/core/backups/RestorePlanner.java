package dev.airdock.core.backups;

import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import dev.airdock.core.operations.TaskStatus;
import dev.airdock.protocol.Task;
import dev.airdock.protocol.TaskResult;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Backs up what is there, so that the restore can be undone, and then has the agent put the notes back. */
public final class RestorePlanner {
    public record Snapshot(BackupSnapshot previous, Task.RestoreNotes wanted, TaskStatus task) {}

    public sealed interface Step {
        record BackUp(BackupStep step) implements Step {}

        record Restore(UUID nodeId, Task.RestoreNotes task) implements Step {}
    }

    private RestorePlanner() {}

    public static Decision<Step> next(Snapshot snapshot, Instant now) {
        // Once the notes are being replaced, a missing backup must not be taken again in their new state.
        Next<BackupStep> backup = snapshot.task().given() ? Next.done() : BackupPlanner.next(snapshot.previous(), now);
        Progress backingUp = Progress.of("back up the present notes", backup);
        if (!(backup instanceof Next.Done)) {
            return new Decision<>(backup.map(Step.BackUp::new), List.of(backingUp));
        }
        Next<Step> restore = restore(snapshot, now);
        return new Decision<>(restore, List.of(backingUp, Progress.of("restore", restore)));
    }

    private static Next<Step> restore(Snapshot snapshot, Instant now) {
        BackupSnapshot previous = snapshot.previous();
        String node = previous.node().name();
        TaskResult result = snapshot.task().result();
        if (result instanceof TaskResult.Failed failed) {
            return new Next.Failed<>("The restore failed on " + node + ": " + failed.reason());
        }
        if (result instanceof TaskResult.Restored restored) {
            return new Next.Done<>(Map.of(
                    "noteCount", restored.noteCount(),
                    "unreadable", restored.unreadable(),
                    "previousBackupId", previous.backupId()));
        }
        return snapshot.task().given()
                ? Next.waitFor(
                        node + " to restore the notes", previous.startedAt(), BackupPlanner.TRANSFER_PATIENCE, now)
                : Next.step(new Step.Restore(previous.node().id(), snapshot.wanted()));
    }
}
