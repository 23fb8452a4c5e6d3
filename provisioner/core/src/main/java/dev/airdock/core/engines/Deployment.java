package dev.airdock.core.engines;

import dev.airdock.core.sizing.ClusterPlan;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.protocol.Service;
import java.util.List;
import java.util.UUID;

/**
 * All that the engines' configuration is made from.
 *
 * @param runtimes the names of those that the cluster has
 * @param members in the order of placement, which never changes
 * @param newRing whether Cassandra's ring has yet to form, and so holds no data and may take the fast start
 */
public record Deployment(
        UUID clusterId,
        ClusterSpec spec,
        ClusterPlan plan,
        ClusterSecrets secrets,
        List<String> runtimes,
        List<Member> members,
        boolean newRing,
        int restartNumber) {

    public List<Member> running(Service service) {
        return members.stream().filter(member -> member.runs(service)).toList();
    }
}
