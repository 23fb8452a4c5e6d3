package dev.airdock.core.elastic;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.spec.Autoscale;
import dev.airdock.core.spec.NodeGroup;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that the autoscaler knows of a cluster at one look.
 *
 * @param groups the autoscaled ones, in the spec's order
 * @param workload null if it is unknown
 * @param on whether the cluster has come up, and has not been stopped since
 * @param ailing a node outside those groups on which some service does not run
 * @param newest the newest operation of its lifecycle
 * @param attempted the operation of the autoscaler's own last attempt
 */
public record ScalingSnapshot(
        List<Group> groups,
        @Nullable Workload workload,
        boolean on,
        @Nullable String ailing,
        long revision,
        Change newest,
        @Nullable Change attempted) {

    /** An autoscaled group, with the count that is wished for now. */
    public record Group(String name, Autoscale bounds, int count, List<Member> members) {
        int number(Predicate<Member> which) {
            return (int) members.stream().filter(which).count();
        }
    }

    /** A node that is to stay. It is busy if it runs an executor. */
    public record Member(UUID id, boolean inReach, boolean serving, boolean busy) {}

    /** What it takes to add nodes. It is asked only when there is a backlog to act on. */
    public interface Supply {
        int coresPerNode(String group);

        /** Why the groups cannot have those counts, if they cannot. */
        Optional<String> refusal(Map<String, Integer> counts);
    }

    public static ScalingSnapshot of(
            Cluster cluster, Map<UUID, Sight> sights, Change newest, @Nullable Change attempted) {
        Workload workload =
                Workload.of(sights.values().stream().map(Sight::usage).toList()).orElse(null);
        List<Group> groups = cluster.spec().nodeGroups().stream()
                .filter(group -> group.autoscale() != null)
                .map(group -> group(cluster, group, sights, workload))
                .toList();
        String ailing = cluster.nodes().stream()
                .filter(node -> cluster.groupOf(node).autoscale() == null && !isWell(node, sights.get(node.id())))
                .map(Node::name)
                .findFirst()
                .orElse(null);
        return new ScalingSnapshot(
                groups, workload, cluster.standing().meantToServe(), ailing, cluster.revision(), newest, attempted);
    }

    private static boolean isWell(Node node, @Nullable Sight sight) {
        return sight != null && node.placement().services().stream().allMatch(sight::serves);
    }

    private static Group group(Cluster cluster, NodeGroup group, Map<UUID, Sight> sights, @Nullable Workload workload) {
        List<Member> members = cluster.nodes().stream()
                .filter(node -> node.stays() && node.placement().group().equals(group.name()))
                .map(node -> member(node, sights.get(node.id()), workload))
                .toList();
        return new Group(group.name(), requireNonNull(group.autoscale()), cluster.count(group), members);
    }

    private static Member member(Node node, @Nullable Sight sight, @Nullable Workload workload) {
        return new Member(
                node.id(), sight != null, isWell(node, sight), workload == null || workload.hasExecutorOn(node));
    }
}
