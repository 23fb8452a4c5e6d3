package dev.airdock.server.clusters;

import dev.airdock.api.ClusterState;
import org.jspecify.annotations.Nullable;

/**
 * A cluster in a few words and numbers.
 *
 * @param failedChange the kind of its newest lifecycle operation, if that failed or was cancelled
 * @param nodes null if nothing casts doubt on them
 */
public record Glance(
        String name,
        ClusterState state,
        @Nullable String failedChange,
        @Nullable Nodes nodes) {
    /**
     * Its nodes, counted.
     *
     * @param inReach those whose agent is
     * @param alive those on which some service answers
     * @param serving those on which every service does
     */
    public record Nodes(int all, int inReach, int alive, int serving) {}
}
