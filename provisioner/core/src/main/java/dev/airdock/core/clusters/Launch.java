package dev.airdock.core.clusters;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one launch that a node in a cloud gets. The node's id is its client token, so asking again can never double it;
 * a try in another zone or market is another node.
 *
 * @param earlier the tries of the nodes whose place this one took
 * @param notBefore null if it need not pause first
 * @param asked null until just before the first call
 * @param machineId null until the cloud has accepted it
 */
public record Launch(
        boolean spot,
        List<Try> earlier,
        @Nullable Instant notBefore,
        @Nullable Asked asked,
        @Nullable String machineId,
        @Nullable Setback refusal) {

    public record Try(String zone, boolean spot, String reason) {}

    /** The latest call. */
    public record Asked(UUID operationId, Instant at) {}

    public static Launch first(boolean spot) {
        return retry(spot, List.of(), null);
    }

    public static Launch retry(boolean spot, List<Try> earlier, @Nullable Instant notBefore) {
        return new Launch(spot, earlier, notBefore, null, null, null);
    }

    /** An earlier refusal says nothing of this call. */
    public Launch asking(UUID operationId, Instant now) {
        return new Launch(spot, earlier, notBefore, new Asked(operationId, now), machineId, null);
    }

    public Launch accepted(String id) {
        return new Launch(spot, earlier, notBefore, asked, id, null);
    }

    public Launch refused(Setback setback) {
        return new Launch(spot, earlier, notBefore, asked, null, setback);
    }

    /** Whether a machine that is in no listing may exist all the same. */
    public boolean mayBeHidden(Instant now) {
        return asked != null && refusal == null && Visibility.mayLag(asked.at(), now);
    }
}
