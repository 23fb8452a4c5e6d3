package dev.airdock.core.clusters;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's security group. It is asked for before any machine and forgotten after the last volume, so a cluster
 * without one holds nothing in a cloud.
 *
 * @param askedAt stored before the call that makes it
 * @param id null until that call has been answered
 * @param opened null until its rules have first been set
 */
public record Firewall(
        String vpc,
        Instant askedAt,
        @Nullable String id,
        @Nullable Opened opened) {

    /** Which operation last set the rules, and from which revision of the spec. */
    public record Opened(UUID operationId, long revision) {}

    public Firewall made(String groupId) {
        return new Firewall(vpc, askedAt, groupId, null);
    }

    public Firewall openedFor(Cluster cluster) {
        return new Firewall(vpc, askedAt, id, new Opened(cluster.operationId(), cluster.revision()));
    }

    /** Whether the cloud may still deny knowing it. */
    public boolean mayBeHidden(Instant now) {
        return Visibility.mayLag(askedAt, now);
    }
}
