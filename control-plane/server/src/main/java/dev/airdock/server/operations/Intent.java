package dev.airdock.server.operations;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An operation to record.
 *
 * @param clusterId null, as the name is, for work that belongs to no cluster
 * @param lane operations of one lane run one at a time, oldest first
 * @param request the kind's own record of what is wanted
 */
public record Intent(
        String kind,
        @Nullable UUID clusterId,
        @Nullable String clusterName,
        @Nullable String lane,
        Object request) {}
