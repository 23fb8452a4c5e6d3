package dev.airdock.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request that a token made.
 *
 * @param detail what within the cluster or the installation it named, and how: a note, a token, {@code force=true}
 * @param allowed whether the role sufficed; the request may still have been refused for what it asked
 */
public record AuditEntry(
        Instant at,
        String actor,
        Role role,
        String action,
        @Nullable String cluster,
        String detail,
        boolean allowed) {}
