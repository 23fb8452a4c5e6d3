package dev.airdock.server.simulation;

import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView;
import dev.airdock.api.RestoreRequest;
import dev.airdock.server.backups.Backups;
import dev.airdock.server.repairs.Repairs;
import dev.airdock.server.restores.Restores;
import dev.airdock.server.simulation.plane.ControlPlane;
import dev.airdock.server.simulation.world.Rule;
import dev.airdock.server.simulation.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Backups, restores and repairs, which run beside whatever changes the cluster. */
final class Errands {
    /** A backup, or the one that a restore takes first, must hold the edits that were made before it was asked for. */
    private record Promise(UUID operation, Set<Integer> edits) {}

    private final World world;
    private final ControlPlane plane;
    private final Operator operator;
    private final List<Promise> promises = new ArrayList<>();

    Errands(World world, ControlPlane plane, Operator operator) {
        this.world = world;
        this.plane = plane;
        this.operator = operator;
    }

    /** Empty if it is refused. */
    Optional<OperationView> beginAny() {
        List<String> backups = plane.listedBackups();
        if (world.dice.chance(0.25)) {
            return operator.ask("repair", actor -> plane.get(Repairs.class).request(actor, Draft.NAME));
        }
        Set<Integer> edits = world.notebook.owed();
        Optional<OperationView> begun = backups.isEmpty() || world.dice.chance(0.5)
                ? operator.ask("back up", actor -> plane.get(Backups.class).take(actor, Draft.NAME))
                : restore(world.dice.oneOf(backups));
        begun.ifPresent(operation -> promises.add(new Promise(operation.id(), edits)));
        return begun;
    }

    /** Call it when no operation runs. */
    void check() {
        for (Promise promise : promises) {
            world.diary.require(
                    plane.runner().operation(promise.operation()).state() != OperationState.SUCCEEDED
                            || world.notebook.isBackedUp(promise.edits()),
                    Rule.A_BACKUP_HOLDS_EVERY_EARLIER_EDIT,
                    () -> "No listed backup has all of " + promise.edits());
        }
        promises.clear();
    }

    private Optional<OperationView> restore(String backupId) {
        return operator.ask(
                "restore",
                actor ->
                        plane.get(Restores.class).restore(actor, Draft.NAME, new RestoreRequest(backupId, null, null)));
    }
}
