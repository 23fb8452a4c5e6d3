package dev.airdock.core.lifecycle;

import dev.airdock.core.backups.BackupSnapshot;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.machines.Machine;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;

/** Stops or deletes a cluster: a final backup of its notes, then all machines at once, whichever of them exist. */
public final class TakeDownPlanner {
    private TakeDownPlanner() {}

    public static Decision<LifecycleStep> stop(TakeDownSnapshot snapshot, Instant now) {
        Standing standing = snapshot.cluster().standing();
        if (standing.phase() == Standing.Phase.STOPPED) {
            return new Decision<>(new Next.Done<>(result(snapshot)), List.of());
        }
        return takeDown(
                snapshot,
                now,
                machine -> machine.power() != Machine.Power.OFF,
                LifecycleStep.PowerOff::new,
                new LifecycleStep.RecordStanding(standing.in(Standing.Phase.STOPPED)));
    }

    /** Never done: its last step removes the cluster, and with it the snapshot. */
    public static Decision<LifecycleStep> delete(TakeDownSnapshot snapshot, Instant now) {
        return takeDown(snapshot, now, machine -> true, LifecycleStep.Destroy::new, new LifecycleStep.ForgetCluster());
    }

    private static Decision<LifecycleStep> takeDown(
            TakeDownSnapshot snapshot,
            Instant now,
            Predicate<Machine> isLeft,
            Function<UUID, LifecycleStep> remove,
            LifecycleStep last) {
        Next<LifecycleStep> gate = Gate.beforeTakeDown(snapshot, now);
        List<Progress> progress = new ArrayList<>();
        if (isBackedUp(snapshot) || !(gate instanceof Next.Done)) {
            progress.add(Progress.of("final backup", gate));
        }
        if (!(gate instanceof Next.Done)) {
            return new Decision<>(gate, progress);
        }
        Standing leaving = snapshot.cluster().standing().leaving(isBackedUp(snapshot));
        if (!leaving.equals(snapshot.cluster().standing())) {
            return new Decision<>(Next.step(new LifecycleStep.RecordStanding(leaving)), progress);
        }
        List<LifecycleStep> steps = new ArrayList<>();
        for (Node node : snapshot.cluster().allNodes()) {
            Machine machine = snapshot.machines().get(node.id());
            boolean left = machine != null && isLeft.test(machine);
            progress.add(new Progress(node.name(), "machine", Progress.Stage.doneIf(!left), null));
            if (left) {
                steps.add(remove.apply(node.id()));
            }
        }
        return new Decision<>(steps.isEmpty() ? Next.step(last) : new Next.Steps<>(steps), progress);
    }

    private static boolean isBackedUp(TakeDownSnapshot snapshot) {
        return snapshot.finalBackup() != null && snapshot.finalBackup().recorded();
    }

    private static Map<String, Object> result(TakeDownSnapshot snapshot) {
        BackupSnapshot backup = snapshot.finalBackup();
        return backup != null && backup.recorded() ? Map.of("backupId", backup.backupId()) : Map.of();
    }
}
