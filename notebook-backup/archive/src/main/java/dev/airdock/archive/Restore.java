package dev.airdock.archive;

import dev.airdock.processes.PrivateFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A restore that has been checked and has changed nothing yet. Applying it is safe to repeat, also after a crash
 * half-way: each file is replaced in one step, and a note's old file goes only when its new one is in place.
 */
public final class Restore implements Closeable {
    private final BackupZip backup;
    private final boolean whole;
    private final List<NoteName> notes;
    private final Set<String> ids;
    private final ObjectNode permissions;
    private final ObjectNode interpreters;

    private Restore(BackupZip backup, @Nullable List<String> noteIds) throws IOException {
        this.backup = backup;
        whole = noteIds == null;
        notes = noteIds == null ? backup.contents().readableNotes() : choose(backup.contents(), noteIds);
        ids = notes.stream().map(NoteName::id).collect(Collectors.toSet());
        permissions = Settings.saved(backup, Contents.PERMISSIONS);
        interpreters = whole ? Settings.saved(backup, Contents.INTERPRETERS) : Json.MAPPER.createObjectNode();
    }

    /**
     * Verifies the whole zip.
     *
     * @param noteIds null for the whole backup, with its history and interpreter settings
     */
    public static Restore prepare(Path zip, @Nullable List<String> noteIds) throws IOException {
        BackupZip backup = BackupZip.open(zip);
        try {
            return new Restore(backup, noteIds);
        } catch (IOException | RuntimeException e) {
            backup.close();
            throw e;
        }
    }

    public NoteTally tally() {
        return new NoteTally(notes.size(), whole ? backup.contents().unreadable() : List.of());
    }

    /** Zeppelin must be stopped. */
    public void applyTo(NotebookFolders folders) throws IOException {
        NoteFolder target =
                new NoteFolder(Files.createDirectories(folders.notes()).toRealPath());
        List<NoteName> present = target.list();
        Map<NoteName, NoteName> places = place(present);
        for (NoteName place : places.values()) {
            refuseLinks(target, place);
        }
        Settings settings = new Settings(Files.createDirectories(folders.settings()));
        // Permissions go first, since a note with none is open to everyone.
        settings.restorePermissions(permissions, ids);
        settings.restoreInterpreters(interpreters);
        if (whole && backup.has(Contents.HISTORY)) {
            try (History history = History.of(target.root());
                    InputStream bundle = backup.read(Contents.HISTORY)) {
                history.join(bundle);
            }
        }
        for (Map.Entry<NoteName, NoteName> place : places.entrySet()) {
            try (InputStream content =
                    backup.read(Contents.NOTES + place.getKey().file())) {
                PrivateFile.write(target.file(place.getValue()), content);
            }
        }
        Set<NoteName> written = Set.copyOf(places.values());
        for (NoteName old : present) {
            if (ids.contains(old.id()) && !written.contains(old)) {
                Files.deleteIfExists(target.file(old));
                Files.deleteIfExists(target.draft(old));
            }
        }
    }

    @Override
    public void close() throws IOException {
        backup.close();
    }

    /** Each note goes where it was, unless a note that is staying has that path now. Then it goes beside that one. */
    private Map<NoteName, NoteName> place(List<NoteName> present) {
        Set<String> staying = present.stream()
                .filter(name -> !ids.contains(name.id()))
                .map(NoteName::path)
                .collect(Collectors.toSet());
        Set<String> taken = new HashSet<>(staying);
        notes.forEach(note -> taken.add(note.path()));
        Map<NoteName, NoteName> places = new LinkedHashMap<>();
        for (NoteName note : notes) {
            NoteName place = note;
            if (staying.contains(note.path())) {
                place = note.withSuffix(" (restored)");
                for (int n = 2; !taken.add(place.path()); n++) {
                    place = note.withSuffix(" (restored " + n + ")");
                }
            }
            places.put(note, place);
        }
        return places;
    }

    private static void refuseLinks(NoteFolder target, NoteName place) throws IOException {
        for (Path folder = target.file(place).getParent();
                folder != null && !folder.equals(target.root());
                folder = folder.getParent()) {
            if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)
                    && !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                throw new IOException(
                        folder
                                + " is a link or a file, where the backup has a folder. Nothing was changed. Move it away, and restore again.");
            }
        }
    }

    private static List<NoteName> choose(Contents contents, List<String> noteIds) throws IOException {
        List<NoteName> chosen = contents.readableNotes().stream()
                .filter(note -> noteIds.contains(note.id()))
                .toList();
        for (String id : noteIds) {
            if (chosen.stream().noneMatch(note -> note.id().equals(id))) {
                boolean unreadable = contents.unreadable().stream()
                        .anyMatch(file -> new NoteName(file).id().equals(id));
                throw new IOException(
                        unreadable
                                ? "The note " + id
                                        + " was unreadable when it was backed up. Nothing was changed. Restore it from an earlier backup."
                                : "The backup has no note with the id " + id
                                        + ". Nothing was changed. Check the id, or choose another backup.");
            }
        }
        return chosen;
    }
}
