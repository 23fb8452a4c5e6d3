package dev.airdock.server.agents;

import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.ToAgent;
import dev.airdock.server.operations.SteppedRunner;
import dev.airdock.server.simulation.plane.Table;
import dev.airdock.server.simulation.plane.Wiring;
import dev.airdock.server.simulation.world.Switchboard;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/** Joins simulated agents to the production reception and outbox, and stands in for the SQL of both. */
public final class MemorySockets implements Switchboard {
    private static final Secret KEY = Secret.generate();

    private final Wiring wiring;
    private final Table<AgentRow> agents;
    private final Table<TaskRow> tasks;
    private final Clock clock;
    private final Map<UUID, Peer> peers = new HashMap<>();
    private final Map<UUID, Instant> seen = new HashMap<>();
    private final Map<UUID, HostFigures> figures = new HashMap<>();
    private final Set<UUID> withMail = new HashSet<>();
    private SteppedRunner runner;

    public MemorySockets(Wiring wiring) {
        this.wiring = wiring;
        this.agents = wiring.table(AgentRow.class);
        this.tasks = wiring.table(TaskRow.class);
        this.clock = wiring.get(Clock.class);
        wiring.fake(Sightings.class, new AgentQueries());
        wiring.fake(Register.class, new AgentQueries());
        wiring.fake(Replicas.class, new OneReplica());
        wiring.fake(TaskRows.class, new TaskQueries());
    }

    /** Whose operations the tasks belong to. */
    public void follow(SteppedRunner operations) {
        runner = operations;
    }

    public void signal(UUID nodeId) {
        withMail.add(nodeId);
    }

    @Override
    public boolean connect(UUID nodeId, Secret token) {
        Optional<Peer> peer = wiring.get(Reception.class)
                .admit(List.of(new Credentials(nodeId, Optional.of(KEY), token)))
                .get(0)
                .map(Reception.Admitted::peer);
        peer.ifPresent(admitted -> {
            peers.put(nodeId, admitted);
            withMail.add(nodeId);
        });
        return peer.isPresent();
    }

    @Override
    public void hangUp(UUID nodeId) {
        wiring.get(Reception.class).leave(List.of(peers.get(nodeId)));
    }

    @Override
    public void beat(UUID nodeId, HostFigures latest) {
        seen.put(nodeId, clock.instant());
        figures.put(nodeId, latest);
    }

    @Override
    public void report(UUID nodeId, NodeReport report) {
        wiring.get(Reception.class).report(List.of(new Reception.Reported(peers.get(nodeId), report)));
    }

    @Override
    public void finish(UUID nodeId, FromAgent.TaskFinished finished) {
        wiring.get(Reception.class).finish(peers.get(nodeId), finished);
    }

    @Override
    public List<ToAgent> mail(UUID nodeId) {
        return withMail.remove(nodeId)
                ? wiring.get(Outbox.class)
                        .mail(List.of(new Outbox.Addressee(nodeId, Holdings.NONE)))
                        .get(0)
                : List.of();
    }

    private final class AgentQueries {
        Map<UUID, Sighting> all() {
            return sightings(row -> true);
        }

        Map<UUID, Sighting> ofClusters(Collection<UUID> clusterIds) {
            return sightings(row -> clusterIds.contains(row.clusterId));
        }

        Map<UUID, Sighting> ofNodes(Collection<UUID> nodeIds) {
            return sightings(row -> nodeIds.contains(row.nodeId));
        }

        /** No agent is outdated, and no process hangs. */
        private Map<UUID, Sighting> sightings(Predicate<AgentRow> which) {
            Map<UUID, Sighting> found = new LinkedHashMap<>();
            agents.rows().stream().filter(which).forEach(row -> {
                Instant last = seen.get(row.nodeId);
                Sighting.Facts facts = new Sighting.Facts(
                        row.clusterId,
                        row.keyHash,
                        row.connectionId,
                        row.generation,
                        row.report,
                        row.notebook,
                        null,
                        null,
                        null,
                        null);
                long silent = last == null
                        ? 0
                        : Duration.between(last, clock.instant()).toSeconds();
                found.put(row.nodeId, new Sighting(facts, last, silent, figures.get(row.nodeId)));
            });
            return found;
        }

        List<Sightings.Orders> orders(Collection<UUID> nodeIds) {
            return agents.rows().stream()
                    .filter(row -> nodeIds.contains(row.nodeId))
                    .map(row -> new Sightings.Orders(row.nodeId, row.sealedAssignment, row.assignedBy))
                    .toList();
        }

        void connect(Collection<Register.Arrival> arrivals) {
            for (Register.Arrival arrival : arrivals) {
                AgentRow row = agents.find(arrival.nodeId()).orElseThrow();
                row.connectionId = arrival.connectionId();
                row.keyHash = arrival.keyHash();
                row.report = null;
                seen.put(row.nodeId, clock.instant());
            }
        }

        void report(Map<UUID, NodeReport> byNode) {
            byNode.forEach((nodeId, report) -> {
                AgentRow row = agents.find(nodeId).orElseThrow();
                row.report = report;
                row.notebook = report.notebook() == null ? row.notebook : report.notebook();
            });
        }

        void disconnect(Collection<UUID> nodeIds) {
            nodeIds.forEach(nodeId -> agents.find(nodeId).orElseThrow().connectionId = null);
        }
    }

    private static final class OneReplica {
        boolean isBeingRejoined() {
            return false;
        }

        Optional<String> agreedVersion() {
            return Optional.empty();
        }
    }

    private final class TaskQueries {
        List<TaskRow> findWanted(UUID... nodeIds) {
            return tasks.rows().stream()
                    .filter(row -> List.of(nodeIds).contains(row.nodeId) && runner.place(row.operationId) >= 0)
                    .sorted(Comparator.comparing(row -> runner.place(row.operationId)))
                    .toList();
        }
    }
}
