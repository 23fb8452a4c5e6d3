package dev.airdock.core.lifecycle;

import dev.airdock.core.backups.BackupPlanner;
import dev.airdock.core.backups.BackupSnapshot;
import dev.airdock.core.backups.BackupStep;
import dev.airdock.core.machines.Machine;
import dev.airdock.core.operations.Next;
import java.time.Instant;

/** Stands before every disruptive step, and lets it through only when nothing would be lost. Unknown is unsafe. */
final class Gate {
    private Gate() {}

    /** Done once the cluster may be taken down; until then, the way there or the reason why not. */
    static Next<LifecycleStep> beforeTakeDown(TakeDownSnapshot snapshot, Instant now) {
        BackupSnapshot backup = snapshot.finalBackup();
        if (snapshot.force()
                || backup == null
                || !snapshot.cluster().standing().notesAtRisk()
                || notesAreLost(snapshot)) {
            return Next.done();
        }
        Machine machine = snapshot.machines().get(backup.node().id());
        if (!backup.recorded() && (machine == null || machine.power() != Machine.Power.ON)) {
            return refuse(backup.node().name() + ", which holds them, is not running; start the cluster first.");
        }
        Next<BackupStep> next = BackupPlanner.next(backup, now);
        return next instanceof Next.Failed<BackupStep> failed
                ? refuse(failed.reason())
                : next.map(LifecycleStep.BackUp::new);
    }

    /** Whether the provider itself says that Zeppelin's machine has ended. One that merely does not show may be there. */
    static boolean notesAreLost(TakeDownSnapshot snapshot) {
        return snapshot.cluster()
                .zeppelinNode()
                .map(node -> snapshot.machines().get(node.id()))
                .filter(Machine::lost)
                .isPresent();
    }

    private static Next<LifecycleStep> refuse(String reason) {
        return new Next.Failed<>("The cluster was left as it is, because its notes could not be backed up first. "
                + reason + "\nTo go ahead without that backup, use force.");
    }
}
