package dev.airdock.server.lifecycle;

import dev.airdock.api.OperationView;
import dev.airdock.api.Role;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.lifecycle.ReplacePlanner;
import dev.airdock.core.machines.NoCapacityException;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.agents.Agents;
import dev.airdock.server.clusters.ClusterChanges;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.clusters.Transition;
import dev.airdock.server.http.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Takes requests to give a node a new machine. It checks them and records the intent. */
@Component
public class Replacements {

    private final Audit audit;
    private final Clusters clusters;
    private final ClusterChanges changes;
    private final Transitions transitions;
    private final Agents agents;
    private final Providers providers;

    Replacements(
            Audit audit,
            Clusters clusters,
            ClusterChanges changes,
            Transitions transitions,
            Agents agents,
            Providers providers) {
        this.agents = agents;
        this.providers = providers;
        this.audit = audit;
        this.clusters = clusters;
        this.changes = changes;
        this.transitions = transitions;
    }

    /** The node, if the actor could replace it. */
    public Node replaceable(Actor actor, String name, String nodeName) {
        audit.read(actor, Role.OPERATOR, "replace nodes", name);
        return replaceable(clusters.named(name), nodeName);
    }

    /** Force takes over from whatever waits for that node. Otherwise, nothing under way is displaced. */
    @Transactional
    public OperationView replace(Actor actor, String name, String nodeName, boolean force) {
        audit.act(actor, Role.OPERATOR, "replace nodes", name, "node=" + nodeName + (force ? " force=true" : ""));
        changes.lock(name);
        Cluster cluster = clusters.named(name);
        Node node = replaceable(cluster, nodeName);
        transitions.underWay(cluster).filter(running -> !force).ifPresent(running -> {
            throw Refusal.conflict("The " + running.kind() + " of '" + name + "' is under way. Wait for its operation "
                    + running.id() + ", or use force.");
        });
        return transitions.begin(
                actor,
                cluster,
                Transition.REPLACE,
                new ReplacePlanner.Request(
                        node.id(),
                        force ? ReplacePlanner.Waiver.ALL : ReplacePlanner.Waiver.NOTHING,
                        isSideBySide(cluster, node)));
    }

    /** Whether the node would stay until its successor has joined. */
    public boolean isSideBySide(Cluster cluster, Node node) {
        if (!ReplacePlanner.canHandOver(node, agents.report(node.id()).orElse(null))) {
            return false;
        }
        try {
            providers
                    .of(cluster.spec())
                    .admit(cluster.plan().nodes().stream()
                            .filter(plan -> plan.placement().name().equals(node.name()))
                            .toList());
            return true;
        } catch (NoCapacityException noRoomForBoth) {
            return false;
        }
    }

    private Node replaceable(Cluster cluster, String nameOrAddress) {
        List<Node> named = cluster.nodes().stream()
                .filter(node -> node.name().equals(nameOrAddress)
                        || (node.found() != null && node.found().address().equals(nameOrAddress)))
                .toList();
        if (named.isEmpty()) {
            throw Refusal.notFound("The cluster '" + cluster.name() + "' has no node named '" + nameOrAddress
                    + "'. Show the cluster to see their names.");
        }
        if (!cluster.standing().hasServed()) {
            throw Refusal.conflict("The cluster '" + cluster.name() + "' has never come up. Apply its spec again.");
        }
        return named.size() == 1 ? named.get(0) : meant(named);
    }

    /**
     * While a node hands over, two have its name. One that has never reported holds nothing. Otherwise each may have rows
     * that the other lacks, so nothing is guessed.
     */
    private Node meant(List<Node> namesakes) {
        List<Node> sick = namesakes.stream().filter(this::isSick).toList();
        return namesakes.stream()
                .filter(node -> node.found() == null && agents.report(node.id()).isEmpty())
                .findFirst()
                .or(() -> sick.size() == 1 ? Optional.of(sick.get(0)) : Optional.empty())
                .orElseThrow(
                        () -> Refusal.conflict(namesakes.get(0).name() + " is handing over, so its name is shared: "
                                + namesakes.stream().map(Replacements::place).collect(Collectors.joining(", and "))
                                + ". Give the address in place of the name."));
    }

    private static String place(Node node) {
        return (node.stays() ? "the new node " : "the old node ")
                + (node.found() == null
                        ? "has yet to report"
                        : "is at " + node.found().address());
    }

    private boolean isSick(Node node) {
        return node.found() != null
                && agents.report(node.id())
                        .map(report -> report.find(Service.CASSANDRA)
                                .map(ServiceReport::failure)
                                .isPresent())
                        .orElse(true);
    }
}
