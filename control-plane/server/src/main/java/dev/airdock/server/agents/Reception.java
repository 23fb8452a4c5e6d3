package dev.airdock.server.agents;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.Secret;
import dev.airdock.server.operations.Operations;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import dev.airdock.server.vault.Digest;
import dev.airdock.server.vault.Vault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Admits agents, and stores what they say. Only a changed fact wakes the planner. */
@Component
@Transactional
class Reception {
    /** With what the agent had last said before this connection. */
    record Admitted(Peer peer, @Nullable NodeReport report, FromAgent.@Nullable Release release) {}

    record Reported(Peer peer, NodeReport report) {}

    record Released(Peer peer, FromAgent.Release release) {}

    private final AgentRows rows;
    private final Sightings sightings;
    private final Register register;
    private final Tasks tasks;
    private final Operations operations;
    private final Vault vault;
    private final Signals signals;
    private final ApplicationEventPublisher news;

    Reception(
            AgentRows rows,
            Sightings sightings,
            Register register,
            Tasks tasks,
            Operations operations,
            Vault vault,
            Signals signals,
            ApplicationEventPublisher news) {
        this.rows = rows;
        this.sightings = sightings;
        this.register = register;
        this.tasks = tasks;
        this.operations = operations;
        this.vault = vault;
        this.signals = signals;
        this.news = news;
    }

    /** The enrolment token binds the first key that comes with it. From then on, only that key counts. */
    List<Optional<Admitted>> admit(List<Credentials> callers) {
        Map<UUID, Sighting> seen = lock(Lists.transform(callers, Credentials::nodeId));
        Map<UUID, Register.Arrival> arrivals = new LinkedHashMap<>();
        List<Optional<Admitted>> answers = new ArrayList<>();
        for (Credentials caller : callers) {
            UUID nodeId = caller.nodeId();
            Sighting agent = seen.get(nodeId);
            Register.Arrival earlier = arrivals.get(nodeId);
            if (agent == null
                    || caller.key().isEmpty()
                    || !proves(caller, earlier == null ? agent.facts().keyHash() : earlier.keyHash())) {
                answers.add(Optional.empty());
                continue;
            }
            Peer peer = new Peer(nodeId, agent.facts().clusterId(), UUID.randomUUID());
            // One that has only moved to another replica stays in reach. Any other may have rebooted since its last
            // report.
            arrivals.put(
                    nodeId,
                    new Register.Arrival(
                            nodeId, peer.connectionId(), Digest.of(caller.key().get()), agent.liveReport() != null));
            answers.add(Optional.of(
                    new Admitted(peer, agent.facts().report(), agent.facts().release())));
        }
        register.connect(arrivals.values());
        return answers;
    }

    /** Whether the caller holds its node's key, or a token that is not yet spent. Asking spends nothing. */
    boolean knows(Credentials caller) {
        return rows.findById(caller.nodeId())
                .filter(row -> proves(caller, row.keyHash))
                .isPresent();
    }

    private boolean proves(Credentials caller, @Nullable String keyHash) {
        if (keyHash != null) {
            return caller.key().map(Digest::of).equals(Optional.of(keyHash));
        }
        AgentRow row = rows.findById(caller.nodeId()).orElseThrow();
        return Digest.of(caller.enrolmentToken())
                .equals(Digest.of(vault.open(row.sealedEnrolmentToken, row.nodeId, Secret.class)));
    }

    /** Takes one for each connection at most. One that arrives late, from a connection that a newer one has replaced, is dropped. */
    void report(List<Reported> batch) {
        // A step locks its operation before any agent, so this does too.
        operations.wake(batch.stream().map(one -> one.peer().clusterId()).collect(Collectors.toSet()));
        Map<UUID, Sighting> seen = lock(Lists.transform(batch, one -> one.peer().nodeId()));
        Map<UUID, NodeReport> reports = new LinkedHashMap<>();
        List<NodeNews> changes = new ArrayList<>();
        Set<UUID> clusterIds = new HashSet<>();
        for (Reported one : batch) {
            Peer peer = one.peer();
            if (isCurrent(peer, seen)) {
                reports.put(peer.nodeId(), one.report());
                changes.add(new NodeNews(
                        peer.nodeId(),
                        requireNonNull(seen.get(peer.nodeId())).facts().report(),
                        one.report()));
                clusterIds.add(peer.clusterId());
            }
        }
        register.report(reports);
        announce(changes, clusterIds);
    }

    void release(List<Released> batch) {
        Map<UUID, Sighting> seen = lock(Lists.transform(batch, one -> one.peer().nodeId()));
        List<Released> current =
                batch.stream().filter(one -> isCurrent(one.peer(), seen)).toList();
        register.release(
                current.stream().collect(Collectors.toMap(one -> one.peer().nodeId(), Released::release)));
        announce(List.of(), current.stream().map(one -> one.peer().clusterId()).collect(Collectors.toSet()));
    }

    void finish(Peer peer, FromAgent.TaskFinished finished) {
        operations.wake(peer.clusterId());
        tasks.finish(peer.nodeId(), finished.taskId(), finished.result());
    }

    void leave(List<Peer> peers) {
        Map<UUID, Sighting> seen = lock(Lists.transform(peers, Peer::nodeId));
        List<Peer> gone = peers.stream().filter(peer -> isCurrent(peer, seen)).toList();
        register.disconnect(Lists.transform(gone, Peer::nodeId));
        // In a crowd, some give up their call just as it is taken. Their coming was not told either.
        List<NodeNews> lost = gone.stream()
                .filter(peer -> requireNonNull(seen.get(peer.nodeId())).facts().report() != null)
                .map(peer -> new NodeNews(peer.nodeId(), null, null))
                .toList();
        announce(lost, gone.stream().map(Peer::clusterId).collect(Collectors.toSet()));
    }

    private static boolean isCurrent(Peer peer, Map<UUID, Sighting> seen) {
        Sighting agent = seen.get(peer.nodeId());
        return agent != null && peer.connectionId().equals(agent.facts().connectionId());
    }

    private Map<UUID, Sighting> lock(List<UUID> nodeIds) {
        register.lock(nodeIds);
        return sightings.ofNodes(nodeIds);
    }

    private void announce(List<NodeNews> changes, Set<UUID> clusterIds) {
        news.publishEvent(new NodeNews.Batch(changes));
        signals.sendEach(Topic.CLUSTER_CHANGED, clusterIds);
    }
}
