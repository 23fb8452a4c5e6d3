package dev.airdock.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to restore.
 *
 * @param noteIds null for the whole backup
 */
public record RestoreRequest(String backupId, @Nullable List<String> noteIds) {}
