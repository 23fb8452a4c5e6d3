package dev.airdock.server.backups;

import dev.airdock.archive.BackupStream;
import dev.airdock.archive.SavedNote;
import dev.airdock.server.http.Refusal;
import dev.airdock.store.BackupStore;
import dev.airdock.store.Manifest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Lists a backup's notes from the end of its zip, without reading the rest. Callers authorise. */
@Component
public class BackupNotes {
    private final BackupStore store;

    BackupNotes(BackupStore store) {
        this.store = store;
    }

    static Refusal zipIsGone(Manifest backup) {
        return Refusal.notFound(
                "The bucket no longer has " + backup.archiveKey() + ". Put it back, or delete the backup.");
    }

    /** In the order of their files' names. */
    public List<SavedNote> of(Manifest backup) {
        byte[] contents = contents(backup);
        try {
            return BackupStream.notes(new ByteArrayInputStream(contents));
        } catch (IOException e) {
            throw Refusal.conflict("The notes of the backup " + backup.id() + " cannot be listed: " + e.getMessage()
                    + ". Check the backup, or choose another.");
        }
    }

    /** Fetched whole first, so that a download which breaks off is not taken for damage. */
    private byte[] contents(Manifest backup) {
        try (InputStream tail = store.openContents(backup).orElseThrow(() -> zipIsGone(backup))) {
            return tail.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException("The end of the backup " + backup.id() + " could not be fetched", e);
        }
    }

    /** How many notes could be had from the earlier backup, and cannot from the later. */
    int deletedBetween(Manifest earlier, Manifest later) {
        try {
            Set<String> deleted = readableIds(earlier);
            deleted.removeAll(readableIds(later));
            return deleted.size();
        } catch (Refusal damaged) {
            // That is for a check to find, and no reason to fail a new backup.
            return Math.max(0, earlier.noteCount() - later.noteCount());
        }
    }

    private Set<String> readableIds(Manifest backup) {
        return of(backup).stream()
                .filter(SavedNote::readable)
                .map(SavedNote::id)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
