package dev.airdock.archive;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A zip's table of contents, its last entry.
 *
 * @param sha256 of every other entry, by name
 * @param unreadable the note files that are kept as bytes and will not be restored, relative to {@link #NOTES}
 */
record Contents(int formatVersion, Map<String, String> sha256, List<String> unreadable) {
    static final int FORMAT_VERSION = 1;
    static final String ENTRY = "contents.json";
    static final String NOTES = "notebook/";
    static final String HISTORY = "history.bundle";
    static final String SETTINGS = "settings/";
    static final String PERMISSIONS = "notebook-authorization.json";
    static final String INTERPRETERS = "interpreter.json";

    List<NoteName> readableNotes() {
        Set<String> skipped = Set.copyOf(unreadable);
        return sha256.keySet().stream()
                .filter(entry -> entry.startsWith(NOTES))
                .map(entry -> entry.substring(NOTES.length()))
                .filter(file -> !skipped.contains(file))
                .sorted()
                .map(NoteName::new)
                .toList();
    }
}
