package dev.airdock.server.backups;

import dev.airdock.api.Role;
import dev.airdock.archive.BackupStream;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.operations.OperationKind;
import dev.airdock.store.BackupStore;
import dev.airdock.store.Manifest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The operation that reads a backup back and checks every hash. It fails if the backup is damaged. */
@Component
class CheckOperation implements OperationKind<CheckOperation.Snapshot, Manifest> {
    static final String KIND = "check";

    record Request(String backupId) {}

    /** @param since when the check was asked for */
    record Snapshot(Manifest backup, Instant since) {}

    private final BackupIndex index;
    private final BackupStore store;
    private final BackupChecks checks;

    CheckOperation(BackupIndex index, BackupStore store, BackupChecks checks) {
        this.index = index;
        this.store = store;
        this.checks = checks;
    }

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public Role role() {
        return Role.OPERATOR;
    }

    @Override
    public Snapshot observe(Operation operation) {
        return new Snapshot(index.existing(operation.request(Request.class).backupId()), operation.createdAt());
    }

    @Override
    public Decision<Manifest> next(Snapshot snapshot, Instant now) {
        Manifest backup = snapshot.backup();
        Manifest.Check check = backup.check();
        Next<Manifest> next;
        if (check == null || check.at().isBefore(snapshot.since())) {
            next = Next.step(backup);
        } else if (backup.isGood()) {
            next = new Next.Done<>(Map.of("backupId", backup.id(), "noteCount", backup.noteCount()));
        } else {
            next = new Next.Failed<>(BackupTroubles.describeDamage(backup));
        }
        return new Decision<>(next, List.of(Progress.of("read the backup back", next)));
    }

    /** The finding goes into the manifest too, so that it is not lost with the database. */
    @Override
    public void perform(Manifest backup, Operation operation, Lease lease) {
        Manifest checked = backup.with(
                new Manifest.Check(operation.createdAt(), findDamage(backup).orElse(null)));
        // Reading takes long, and a manifest that was written after a delete would bring the backup back.
        lease.write(() -> index.existing(backup.id()));
        store.commit(checked);
        lease.write(() -> {
            index.update(checked);
            checks.ended(checked, operation.id());
        });
    }

    private Optional<String> findDamage(Manifest backup) {
        Optional<Long> size = store.archiveSize(backup);
        if (!size.equals(Optional.of(backup.bytes()))) {
            return Optional.of(size.map(bytes -> "its zip has " + bytes + " bytes and should have " + backup.bytes())
                    .orElse("its zip is missing"));
        }
        try (InputStream zip = store.openArchive(backup).orElseThrow(() -> BackupNotes.zipIsGone(backup))) {
            return BackupStream.findDamage(zip, backup.bytes(), backup.sha256());
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
