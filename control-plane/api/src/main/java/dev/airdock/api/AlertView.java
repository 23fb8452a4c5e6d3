package dev.airdock.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that needs a person.
 *
 * @param cluster null if it is about none that the control plane knows, as is the node
 * @param state OPEN; an alert whose cause has gone is no longer listed
 */
public record AlertView(
        @Nullable String cluster, @Nullable String node, String kind, String state, String message, Instant since) {}
