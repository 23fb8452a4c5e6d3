package dev.airdock.server.clusters;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Firewall;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Site;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Successor;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.engines.Spark;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.protocol.Service;
import dev.airdock.server.runtimes.RuntimeChoice;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Writes clusters, always as part of a request's or a step's transaction. */
@Component
@Transactional(propagation = Propagation.MANDATORY)
public class ClusterChanges {
    private final ClusterRows rows;
    private final NodeRows nodes;
    private final Discards discards;
    private final RuntimeChoice runtimes;
    private final Keyring keyring;
    private final Clock clock;

    ClusterChanges(
            ClusterRows rows, NodeRows nodes, Discards discards, RuntimeChoice runtimes, Keyring keyring, Clock clock) {
        this.rows = rows;
        this.nodes = nodes;
        this.discards = discards;
        this.runtimes = runtimes;
        this.keyring = keyring;
        this.clock = clock;
    }

    /** Makes requests about one name take turns, on every replica. */
    public void lock(String name) {
        rows.lockName(name);
    }

    public void create(UUID id, ClusterSpec spec, Site site, UUID operationId) {
        ClusterRow row = new ClusterRow();
        row.id = id;
        row.name = spec.name();
        row.spec = spec;
        row.revision = 1;
        row.site = site;
        row.standing = Standing.NEW;
        row.runtimes = runtimes.forCluster(spec.provider());
        keyring.create(row);
        row.operationId = operationId;
        row.createdAt = clock.instant();
        rows.saveAndFlush(row);
        place(id, spec);
    }

    /** Begins a cluster that never came up again, on new nodes. */
    public void startOver(UUID id, ClusterSpec spec, Site site) {
        setSpec(id, spec);
        ClusterRow row = row(id);
        row.scaled = Map.of();
        row.site = site;
        row.standing = Standing.NEW;
        row.runtimes = runtimes.forCluster(spec.provider());
        keyring.create(row);
        nodes.findByClusterIdInOrderByPosition(List.of(id)).forEach(node -> node.retired = true);
        place(id, spec);
    }

    public void setSpec(UUID id, ClusterSpec spec) {
        ClusterRow row = row(id);
        row.scaled = Cluster.scaledFor(spec, row.spec, row.scaled);
        row.spec = spec;
        row.revision++;
    }

    /** The site must have all the types and images of the spec, and of the nodes that are there. */
    public void setSite(UUID id, Site site) {
        row(id).site = site;
    }

    public void setRuntimes(UUID id, List<RuntimeRef> newer) {
        row(id).runtimes = newer;
    }

    public void setScaled(UUID id, Map<String, Integer> counts) {
        row(id).scaled = counts;
    }

    /** Steps write whole tenures, so call it only after beginning an operation, which fences the one before. */
    public void askRestart(UUID nodeId, Collection<Service> services) {
        NodeRow node = nodes.findById(nodeId).orElseThrow();
        node.tenure = node.tenure.restarting(services);
    }

    /** Has a cloud node look for updates of its system, and take them. Call it as {@link #askRestart}. */
    public void askSystemUpdate(UUID nodeId) {
        NodeRow node = nodes.findById(nodeId).orElseThrow();
        node.tenure = node.tenure.owing(Tenure.Chore.CHECK_SYSTEM);
    }

    public void record(Node changed) {
        nodes.findById(changed.id()).ifPresent(node -> {
            node.placement = changed.placement();
            node.madeAs = changed.madeAs();
            node.tenure = changed.tenure();
        });
    }

    public void add(UUID id, List<Node> added) {
        List<NodeRow> present = nodes.findByClusterIdInOrderByPosition(List.of(id));
        Set<String> names = present.stream()
                .filter(node -> !node.retired && node.toNode().stays())
                .map(node -> node.placement.name())
                .collect(Collectors.toSet());
        int position = present.stream().mapToInt(node -> node.position).max().orElse(-1);
        for (Node node : added) {
            if (!names.contains(node.name())) {
                nodes.save(NodeRow.of(id, ++position, node.withId(UUID.randomUUID())));
            }
        }
    }

    public void retire(UUID nodeId) {
        nodes.findById(nodeId).ifPresent(node -> node.retired = true);
    }

    public void pinRuntimes(UUID id) {
        ClusterRow row = row(id);
        row.runtimes = runtimes.forCluster(row.spec.provider());
    }

    /** Gives a cluster that is off the PySpark that was installed since it was made. Nothing else of it changes. */
    public void addPySpark(UUID id) {
        ClusterRow row = row(id);
        Predicate<RuntimeRef> isPySpark = runtime -> runtime.name().equals(Spark.PYTHON_RUNTIME);
        List<RuntimeRef> installed = runtimes.forCluster(row.spec.provider()).stream()
                .filter(isPySpark)
                .toList();
        if (!installed.isEmpty()
                && !row.runtimes.isEmpty()
                && row.runtimes.stream().noneMatch(isPySpark)) {
            row.runtimes =
                    Stream.concat(row.runtimes.stream(), installed.stream()).toList();
        }
    }

    public void setOperation(UUID id, UUID operationId) {
        row(id).operationId = operationId;
    }

    public void setStanding(UUID id, Standing standing) {
        row(id).standing = standing;
    }

    /** Takes what was found, by node. */
    public void setFound(UUID id, Map<UUID, Node.Found> byNode) {
        List<String> ring = new ArrayList<>();
        for (NodeRow node : nodes.findByIdIn(byNode.keySet())) {
            node.found = requireNonNull(byNode.get(node.id));
            if (node.placement.runs(Service.CASSANDRA)) {
                ring.add(node.found.address());
            }
        }
        keyring.certify(row(id), ring);
    }

    public void setFirewall(UUID id, @Nullable Firewall firewall) {
        row(id).firewall = firewall;
    }

    /** Stores nothing else of those nodes. */
    public void setLaunches(List<Node> launched) {
        Map<UUID, Node> byId = Maps.uniqueIndex(launched, Node::id);
        nodes.findByIdIn(byId.keySet())
                .forEach(node -> node.launch = requireNonNull(byId.get(node.id)).launch());
    }

    public void replace(List<Successor> successors) {
        for (Successor successor : successors) {
            nodes.findById(successor.predecessorId())
                    .filter(old -> !old.retired)
                    .ifPresent(old -> {
                        old.retired = true;
                        nodes.save(NodeRow.of(
                                old.clusterId, old.position, successor.succeed(old.toNode(), UUID.randomUUID())));
                    });
        }
    }

    public void forgetNode(UUID id, UUID nodeId) {
        discards.add(nodeId, row(id).spec);
        nodes.deleteById(nodeId);
    }

    public void forget(UUID id) {
        rows.findById(id).ifPresent(row -> {
            discards.add(id, row.spec);
            nodes.findByClusterIdInOrderByPosition(List.of(id)).forEach(node -> discards.add(node.id, row.spec));
            rows.deleteById(id);
        });
    }

    private void place(UUID id, ClusterSpec spec) {
        List<Node> placed = Node.place(spec, row(id).site, UUID::randomUUID);
        nodes.saveAll(IntStream.range(0, placed.size())
                .mapToObj(position -> NodeRow.of(id, position, placed.get(position)))
                .toList());
    }

    private ClusterRow row(UUID id) {
        return rows.findById(id).orElseThrow();
    }
}
