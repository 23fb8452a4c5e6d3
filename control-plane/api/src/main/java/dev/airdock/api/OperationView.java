package dev.airdock.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Long work, and how far it has come.
 *
 * @param kind such as create, update, stop, delete, run, backup, restore, snapshot, repair or install
 * @param cluster null for an install
 * @param version rises with each change; {@code ?wait=SECONDS&after=VERSION} returns as soon as it has
 * @param waitingFor what a running operation waits for
 */
public record OperationView(
        UUID id,
        String kind,
        @Nullable String cluster,
        OperationState state,
        long version,
        String requestedBy,
        Instant createdAt,
        @Nullable Instant finishedAt,
        @Nullable String waitingFor,
        List<StepView> steps,
        Map<String, Object> result,
        @Nullable String error) {

    /** The key of the result under which a create that was given up keeps its machines' consoles, by node. */
    public static final String LOGS = "logs";

    /**
     * A step that has begun. Its node and name identify it within the operation.
     *
     * @param node null for a step of the whole cluster
     * @param percent how much of it is done, where that can be measured
     */
    public record StepView(
            @Nullable String node,
            String name,
            OperationState state,
            @Nullable String detail,
            @Nullable Integer percent,
            Instant startedAt,
            @Nullable Instant finishedAt) {}
}
