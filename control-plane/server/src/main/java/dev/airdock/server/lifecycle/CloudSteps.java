package dev.airdock.server.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Firewall;
import dev.airdock.core.clusters.Launch;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.lifecycle.LifecycleStep;
import dev.airdock.core.machines.Cloud;
import dev.airdock.core.machines.MachineRequest;
import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.server.agents.Agents;
import dev.airdock.server.clusters.ClusterChanges;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.operations.Operations;
import dev.airdock.server.signals.Batcher;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Carries out the steps that only a cloud has. Each stores that it will ask, asks, and stores the answer. */
@Component
class CloudSteps {
    private final Cloud cloud;
    private final ClusterChanges changes;
    private final Agents agents;
    private final Operations operations;
    private final Clock clock;

    CloudSteps(Cloud cloud, ClusterChanges changes, Agents agents, Operations operations, Clock clock) {
        this.cloud = cloud;
        this.changes = changes;
        this.agents = agents;
        this.operations = operations;
        this.clock = clock;
    }

    void makeFirewall(Cluster cluster, Lease lease) {
        String vpc = Optional.ofNullable(cluster.firewall())
                .map(Firewall::vpc)
                .orElse(requireNonNull(cluster.site().vpc()));
        Firewall asked = new Firewall(vpc, clock.instant(), null, null);
        lease.write(() -> changes.setFirewall(cluster.id(), asked));
        try {
            String id = cloud.makeFirewall(cluster, vpc);
            lease.write(() -> changes.setFirewall(cluster.id(), asked.made(id)));
        } catch (RefusedException refused) {
            lease.write(() -> changes.setFirewall(cluster.id(), null));
            throw refused;
        }
    }

    void setRules(Cluster cluster, Lease lease) {
        cloud.setRules(cluster);
        lease.write(() -> changes.setFirewall(
                cluster.id(), requireNonNull(cluster.firewall()).openedFor(cluster)));
    }

    /** Launches nodes of the cluster. Launches that are under way at once share their transactions. */
    Consumer<UUID> launcher(Cluster cluster, Lease lease) {
        record Asked(Node node, MachineRequest.Enrolment enrolment) {}
        Function<UUID, Asked> ask = Batcher.shared(nodeIds -> {
            List<Node> nodes = ask(cluster, nodeIds, lease);
            Map<UUID, MachineRequest.Enrolment> enrolments = agents.enrolments(nodeIds);
            return nodes.stream()
                    .map(node -> new Asked(node, requireNonNull(enrolments.get(node.id()))))
                    .toList();
        });
        Function<Node, Node> store = Batcher.shared(answered -> {
            lease.write(() -> changes.setLaunches(answered));
            return answered;
        });
        return nodeId -> {
            Asked asked = ask.apply(nodeId);
            var unused = store.apply(asked.node().with(cloud.launch(cluster, asked.node(), asked.enrolment())));
        };
    }

    /**
     * Stores that the machines are about to be launched or started. A repeat leaves an agent's report alone: the machine
     * may be up already, though it does not show.
     */
    List<Node> ask(Cluster cluster, List<UUID> nodeIds, Lease lease) {
        List<Node> before = nodeIds.stream().map(cluster::node).toList();
        List<Node> asking = before.stream()
                .map(node -> node.with(node.launch().asking(cluster.operationId(), clock.instant())))
                .toList();
        List<UUID> expected = before.stream()
                .filter(node -> !isRepeat(cluster, node))
                .map(Node::id)
                .toList();
        lease.write(() -> {
            changes.setLaunches(asking);
            agents.expect(cluster.id(), expected);
        });
        return asking;
    }

    private static boolean isRepeat(Cluster cluster, Node node) {
        Launch launch = node.launch();
        return launch.asked() != null
                && (node.found() == null || launch.asked().operationId().equals(cluster.operationId()));
    }

    void abandon(Cluster cluster, LifecycleStep.Abandon step, Operation operation, Lease lease) {
        Map<String, String> logs = new TreeMap<>();
        step.consoles().forEach(id -> logs.put(cluster.node(id).name(), console(cluster, id)));
        logs.values().removeIf(String::isBlank);
        lease.write(() -> {
            operations.keepLogs(operation.id(), logs);
            changes.replace(step.successors());
            changes.setStanding(cluster.id(), Standing.NEW);
        });
    }

    void clear(Cluster cluster, Lease lease) {
        cloud.clear(cluster);
        lease.write(() -> changes.setFirewall(cluster.id(), null));
    }

    /** A console that cannot be read is no reason to go on paying for its machine. */
    private String console(Cluster cluster, UUID nodeId) {
        try {
            return cloud.console(cluster, nodeId);
        } catch (NotYetException | RefusedException e) {
            return "The console could not be read: " + e.getMessage();
        }
    }
}
