package dev.airdock.server.agents;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.airdock.core.lifecycle.AgentState;
import dev.airdock.core.lifecycle.LifecycleStep;
import dev.airdock.core.machines.MachineRequest;
import dev.airdock.protocol.Assignment;
import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.Secret;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import dev.airdock.server.vault.Vault;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** What other features tell agents and learn from them. All of it is rows, so any replica may hold the socket. */
@Component
@Transactional
public class Agents {
    /** An agent that is in reach. It is outdated if it is of another release than this replica. */
    public record Live(NodeReport report, @Nullable HostFigures figures, boolean outdated) {}

    /** For how long a connected agent may be silent and still count as in reach. */
    public static final int REACH_SECONDS = Sighting.REACH_SECONDS;

    private final AgentRows rows;
    private final Sightings sightings;
    private final Vault vault;
    private final Signals signals;
    private final Authority authority;
    private final AgentSettings settings;
    private final AgentArchive archive;

    Agents(
            AgentRows rows,
            Sightings sightings,
            Vault vault,
            Signals signals,
            Authority authority,
            AgentSettings settings,
            AgentArchive archive) {
        this.rows = rows;
        this.sightings = sightings;
        this.vault = vault;
        this.signals = signals;
        this.authority = authority;
        this.settings = settings;
        this.archive = archive;
    }

    /**
     * Expects agents on machines that are about to be powered on, and forgets what they reported before. A node's token is
     * the same each time, so that a launch can be repeated exactly.
     */
    public void expect(UUID clusterId, List<UUID> nodeIds) {
        Set<UUID> unknown = new LinkedHashSet<>(nodeIds);
        for (AgentRow row : rows.findLockedByNodeIdInOrderByNodeId(nodeIds)) {
            row.report = null;
            unknown.remove(row.nodeId);
        }
        for (UUID nodeId : unknown) {
            AgentRow fresh = new AgentRow();
            fresh.nodeId = nodeId;
            fresh.clusterId = clusterId;
            fresh.sealedEnrolmentToken = vault.seal(Secret.generate(), nodeId);
            rows.save(fresh);
        }
    }

    /** Where agents are told to connect. */
    public List<URI> urls() {
        return settings.urls();
    }

    /** By node, for agents that are expected. */
    public Map<UUID, MachineRequest.Enrolment> enrolments(List<UUID> nodeIds) {
        Map<UUID, AgentRow> byNode = Maps.uniqueIndex(rows.findByNodeIdIn(nodeIds), row -> row.nodeId);
        return Maps.toMap(nodeIds, nodeId -> {
            Secret token = vault.open(requireNonNull(byNode.get(nodeId)).sealedEnrolmentToken, nodeId, Secret.class);
            return new MachineRequest.Enrolment(settings.urls(), authority.fingerprint(), token);
        });
    }

    public void assign(UUID operationId, List<LifecycleStep.Assign> orders) {
        Map<UUID, LifecycleStep.Assign> byNode = Maps.uniqueIndex(orders, LifecycleStep.Assign::nodeId);
        for (AgentRow row : rows.findLockedByNodeIdInOrderByNodeId(byNode.keySet())) {
            LifecycleStep.Assign order = requireNonNull(byNode.get(row.nodeId));
            // An agent ignores a lower generation than its own, which is ahead if the database was rolled back.
            long generation = 1
                    + Math.max(
                            requireNonNullElse(row.generation, 0L), row.report == null ? 0 : row.report.generation());
            row.sealedAssignment = vault.seal(
                    new Assignment(generation, order.runtimes(), order.services(), order.setup()), row.nodeId);
            row.generation = generation;
            row.assignedBy = operationId;
        }
        signals.sendEach(Topic.AGENT_MAIL, byNode.keySet());
    }

    /** The cluster's agents, by node, as one operation's planner sees them. */
    public Map<UUID, AgentState> states(Operation operation) {
        return states(operation.clusterId(), operation.id());
    }

    public Map<UUID, AgentState> states(UUID clusterId, UUID operationId) {
        Map<UUID, Sighting> seen = sightings.ofClusters(List.of(clusterId));
        Map<UUID, AgentState> states = new HashMap<>();
        for (Sightings.Orders orders : sightings.orders(seen.keySet())) {
            Sighting agent = requireNonNull(seen.get(orders.nodeId()));
            states.put(
                    orders.nodeId(),
                    new AgentState(
                            agent.liveReport(),
                            agent.figures(),
                            open(orders.sealedAssignment(), orders.nodeId()).orElse(null),
                            operationId.equals(orders.assignedBy())));
        }
        return states;
    }

    /** The clusters' agents that are in reach, by node. */
    public Map<UUID, Live> live(Collection<UUID> clusterIds) {
        Map<UUID, Live> live = new HashMap<>();
        sightings.ofClusters(clusterIds).forEach((nodeId, agent) -> {
            NodeReport report = agent.liveReport();
            if (report != null) {
                live.put(
                        nodeId,
                        new Live(
                                report,
                                agent.figures(),
                                isOutdated(agent.facts().release())));
            }
        });
        return live;
    }

    /** For how long each of the cluster's agents that has ever connected has not been heard, by node. */
    public Map<UUID, Duration> silences(UUID clusterId) {
        Map<UUID, Duration> silences = new HashMap<>();
        sightings.ofClusters(List.of(clusterId)).forEach((nodeId, agent) -> {
            if (agent.heardAt() != null) {
                silences.put(nodeId, Duration.ofSeconds((long) agent.silentSeconds()));
            }
        });
        return silences;
    }

    /** What the node's agent says, if it is in reach. */
    public Optional<NodeReport> report(UUID nodeId) {
        return Optional.ofNullable(sightings.ofNodes(List.of(nodeId)).get(nodeId))
                .map(Sighting::liveReport);
    }

    Map<UUID, Assignment> assignments(Collection<UUID> nodeIds) {
        Map<UUID, Assignment> byNode = new HashMap<>();
        for (Sightings.Orders orders : sightings.orders(nodeIds)) {
            open(orders.sealedAssignment(), orders.nodeId())
                    .ifPresent(assignment -> byNode.put(orders.nodeId(), assignment));
        }
        return byNode;
    }

    private boolean isOutdated(FromAgent.@Nullable Release release) {
        return release != null && !release.version().equals(requireNonNullElse(archive.version(), release.version()));
    }

    private Optional<Assignment> open(byte @Nullable [] sealed, UUID nodeId) {
        return Optional.ofNullable(sealed).map(bytes -> vault.open(bytes, nodeId, Assignment.class));
    }
}
