package dev.airdock.core.lifecycle;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.InvalidSpecException;
import dev.airdock.core.spec.Violation;
import java.util.List;
import java.util.Objects;

/** How a cluster gets from its spec to a new one. */
public enum SpecChange {
    NONE,
    /** The nodes stay. A new schedule applies at once, and new properties at the next start. */
    IN_PLACE,
    /** The cluster never came up, so it holds nothing, and is built again on new nodes. */
    START_OVER;

    /**
     * Decides it.
     *
     * @param busy whether a lifecycle operation is under way
     * @throws InvalidSpecException if the cluster cannot get there
     */
    public static SpecChange between(Cluster cluster, ClusterSpec wanted, boolean busy) {
        ClusterSpec present = cluster.spec();
        if (wanted.equals(present)) {
            return NONE;
        }
        if (wanted.provider() != present.provider() || !Objects.equals(wanted.region(), present.region())) {
            throw refuse("provider", "A cluster cannot move to another provider or region.", "Create a new cluster.");
        }
        boolean sameNodes = wanted.nodeGroups().equals(present.nodeGroups());
        if (sameNodes && wanted.properties().equals(present.properties())) {
            return IN_PLACE;
        }
        if (!cluster.standing().hasServed()) {
            return START_OVER;
        }
        if (!sameNodes) {
            throw refuse(
                    "nodeGroups",
                    "The nodes of a cluster that has run cannot be changed.",
                    "Create a new cluster, and restore this one's notes into it.");
        }
        if (busy || cluster.standing().phase() != Standing.Phase.STOPPED) {
            throw refuse(
                    "properties",
                    "Engines read their properties only as they start.",
                    "Stop the cluster, apply the spec, and start it.");
        }
        return IN_PLACE;
    }

    private static InvalidSpecException refuse(String field, String cause, String fix) {
        return new InvalidSpecException(List.of(new Violation(field, null, cause, fix)));
    }
}
