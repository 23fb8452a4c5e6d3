package dev.airdock.core.healing;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.lifecycle.Upkeep;
import dev.airdock.core.machines.Machine;
import dev.airdock.protocol.EngineAnswer;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that healing knows of one cluster.
 *
 * @param busy whether an operation of its lifecycle runs
 * @param agents by node; it may hold other clusters' too
 * @param machines by node; null if the provider was not asked, or did not answer
 * @param attempts the operations since the last that brought it to its spec, newest first
 * @param replacements how many the control plane has begun in it within {@link Limits#CAP_WINDOW}
 * @param backedUp the fingerprint of the notes in its newest good backup
 */
public record Patient(
        Cluster cluster,
        boolean busy,
        Map<UUID, Heard> agents,
        @Nullable Map<UUID, Machine> machines,
        List<Attempt> attempts,
        int replacements,
        @Nullable String backedUp) {

    /** Whether the cluster is meant to be serving. */
    public static boolean isWatched(Cluster cluster) {
        return cluster.standing().meantToServe();
    }

    /** Whether to ask the provider. A machine whose agent answers is on. */
    public static boolean needsMachines(Cluster cluster, boolean busy, Map<UUID, Heard> agents) {
        return !busy
                && cluster.nodes().stream()
                        .anyMatch(node ->
                                agents.getOrDefault(node.id(), Heard.NOTHING).report() == null);
    }

    public Heard heard(Node node) {
        return agents.getOrDefault(node.id(), Heard.NOTHING);
    }

    public Optional<ServiceReport> service(Node node, Service service) {
        return Optional.ofNullable(heard(node).report()).flatMap(report -> report.find(service));
    }

    /** What that engine says, on each node where it serves. */
    public List<EngineAnswer> answers(Service service) {
        return cluster.running(service).stream()
                .flatMap(node -> service(node, service).stream())
                .filter(report -> report.state() == ServiceReport.State.RUNNING)
                .map(ServiceReport::answer)
                .toList();
    }

    /** The nodes that have been in use, are to stay, and whose agents are out of reach. */
    public List<Node> silent() {
        return cluster.nodes().stream()
                .filter(node ->
                        node.stays() && node.found() != null && heard(node).report() == null)
                .toList();
    }

    /** The same without spot nodes that were taken back, which is routine and happens to many at once. */
    List<Node> failing(Instant now) {
        return silent().stream()
                .filter(node -> !(cluster.isSpot(node) && isLost(node, now)))
                .toList();
    }

    public Instant lastHeard(Node node) {
        return Optional.ofNullable(heard(node).at()).orElse(cluster.createdAt());
    }

    public boolean isLost(Node node, Instant now) {
        return machines != null && Upkeep.isLost(node, machines, now);
    }

    boolean isOff(Node node) {
        Machine machine = machines == null ? null : machines.get(node.id());
        return machine != null && (machine.power() == Machine.Power.OFF || machine.power() == Machine.Power.HALF_OFF);
    }

    /** The operation that someone has to take up or undo first, since any other would carry on with its change. */
    Optional<Attempt> abandoned() {
        // A stop that was refused has changed nothing, unlike one that got as far as the machines.
        boolean running = cluster.standing().phase() == Standing.Phase.RUNNING;
        return attempts.stream()
                .filter(attempt -> !attempt.mayBeResumed() && !(attempt.tookDown() && running))
                .findFirst();
    }
}
