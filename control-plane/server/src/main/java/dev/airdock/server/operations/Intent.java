package dev.airdock.server.operations;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An operation to record.
 *
 * @param lane operations of one lane run one at a time, oldest first
 * @param request the kind's own record of what is wanted
 */
public record Intent(
        String kind,
        UUID clusterId,
        String clusterName,
        @Nullable String lane,
        Object request) {}
