package dev.airdock.archive;

import java.nio.file.Path;

/**
 * Where a Zeppelin keeps what is backed up.
 *
 * @param notes the note files, and their git repository
 * @param settings the permissions and the interpreter settings
 */
public record NotebookFolders(Path notes, Path settings) {}
