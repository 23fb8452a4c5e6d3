package dev.airdock.core.engines;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Ensemble;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.data.DataLocation;
import dev.airdock.core.sizing.ClusterPlan;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.protocol.Service;
import java.util.List;
import java.util.UUID;

/**
 * All of a cluster that its engines' configuration is made from.
 *
 * @param runtimes the names of those that the cluster has
 * @param ring the nodes that have their ranges and have not begun to leave; if there is none, those that have
 * @param ensemble the nodes of ZooKeeper and of Spark's masters, by seat
 * @param newRing whether Cassandra's ring has yet to form, and so holds no data and may take the fast start
 */
public record Deployment(
        UUID clusterId,
        ClusterSpec spec,
        ClusterPlan plan,
        ClusterSecrets secrets,
        DataLocation data,
        List<String> runtimes,
        List<Peer> ring,
        List<Peer> ensemble,
        boolean newRing) {

    public static Deployment of(Cluster cluster, ClusterSecrets secrets, DataLocation data) {
        return new Deployment(
                cluster.id(),
                cluster.spec(),
                cluster.plan(),
                secrets,
                data,
                cluster.runtimes().stream().map(RuntimeRef::name).toList(),
                peers(cluster.ring().isEmpty() ? leavers(cluster) : cluster.ring()),
                peers(Ensemble.of(cluster)),
                cluster.standing().ring() == Standing.Ring.NEW);
    }

    private static List<Node> leavers(Cluster cluster) {
        return cluster.running(Service.CASSANDRA).stream()
                .filter(node -> node.is(Tenure.Stage.LEAVING))
                .toList();
    }

    private static List<Peer> peers(List<Node> nodes) {
        return nodes.stream()
                .map(node -> new Peer(Member.address(node), node.tenure().seat()))
                .toList();
    }
}
