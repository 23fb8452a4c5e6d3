package dev.airdock.server.agents;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/**
 * Spares decoding rows that have not changed. Each use asks the database for the rows' versions, so nothing is ever stale,
 * whichever replica wrote. The values must be immutable.
 */
public final class RowCache<T> {
    /** The version must have been read together with the value. */
    public record Versioned<T>(UUID id, long version, T value) {}

    /** An id with the {@code row_version} that it has now. */
    public record Version(UUID id, long version) {}

    private final Cache<UUID, Versioned<T>> known =
            CacheBuilder.newBuilder().expireAfterAccess(Duration.ofMinutes(5)).build();

    /** By id. One that has been deleted since its version was read may be missing. */
    public Map<UUID, T> get(List<Version> versions, Function<List<UUID>, List<Versioned<T>>> read) {
        Map<UUID, T> found = Maps.newHashMapWithExpectedSize(versions.size());
        List<UUID> changed = new ArrayList<>();
        for (Version now : versions) {
            Versioned<T> held = known.getIfPresent(now.id());
            if (held != null && held.version() == now.version()) {
                found.put(now.id(), held.value());
            } else {
                changed.add(now.id());
            }
        }
        if (!changed.isEmpty()) {
            for (Versioned<T> fresh : read.apply(changed)) {
                // Readers that came at once end up with one copy.
                Versioned<T> kept = known.asMap()
                        .merge(fresh.id(), fresh, (held, now) -> held.version() == now.version() ? held : now);
                found.put(fresh.id(), requireNonNull(kept).value());
            }
        }
        return found;
    }
}
