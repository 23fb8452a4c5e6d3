package dev.airdock.archive;

import java.util.List;

/** How many notes were backed up or restored, and the names of the note files that hold no readable note. */
public record NoteTally(int noteCount, List<String> unreadable) {}
