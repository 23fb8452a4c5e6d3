package dev.airdock.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of a list. Pass {@code nextPageToken} as {@code pageToken} for the rest; it is null on the last page. */
public record Page<T>(List<T> items, @Nullable String nextPageToken) {}
