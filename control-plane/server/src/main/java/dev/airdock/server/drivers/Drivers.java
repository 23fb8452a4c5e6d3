package dev.airdock.server.drivers;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.engines.Deployment;
import dev.airdock.core.engines.JobDriver;
import dev.airdock.core.engines.Member;
import dev.airdock.core.engines.Program;
import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.core.sizing.JobRoom;
import dev.airdock.core.sizing.NodePlan;
import dev.airdock.core.spec.InvalidSpecException;
import dev.airdock.protocol.DriverLaunch;
import dev.airdock.protocol.DriverReport;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.server.agents.Agents;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.data.DataLocations;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Has nodes run Spark drivers. Each change is one statement, is safe to repeat, and joins the caller's transaction.
 * Callers authorise, and count the room that drivers take.
 */
@Component
public class Drivers {
    private final DriverRows rows;
    private final Clusters clusters;
    private final Agents agents;
    private final DataLocations data;
    private final Signals signals;

    Drivers(DriverRows rows, Clusters clusters, Agents agents, DataLocations data, Signals signals) {
        this.rows = rows;
        this.clusters = clusters;
        this.agents = agents;
        this.data = data;
        this.signals = signals;
    }

    /**
     * What the program's driver needs of a node.
     *
     * @throws InvalidSpecException if it could never run on this cluster
     */
    public JobRoom.Need check(Cluster cluster, Program program) {
        List<String> runtimes =
                cluster.runtimes().stream().map(RuntimeRef::name).toList();
        return JobDriver.check(cluster.plan(), runtimes, program);
    }

    /**
     * Orders a driver. An id must not be used again once it is forgotten.
     *
     * @param runId the run whose log takes its output
     * @throws NotYetException while the node cannot take it
     * @throws RefusedException if the program cannot run on this cluster
     */
    public void start(Cluster cluster, Node node, UUID id, @Nullable Long runId, Program program) {
        try {
            order(cluster, node, id, runId, driver -> driver.launch(program, runId));
        } catch (InvalidSpecException e) {
            throw new RefusedException(String.valueOf(e.getMessage()), e);
        }
    }

    /** The same for a main class of the Spark runtime. Its output is not stored. */
    public void startTool(Cluster cluster, Node node, UUID id, String className, int heapMiB, List<String> args) {
        order(cluster, node, id, null, driver -> driver.launch(className, heapMiB, args));
    }

    /** Has the driver ended, with all that it started. Its status says when that is done. */
    public void stop(UUID id) {
        tell(rows.stop(id));
    }

    /** Has the driver ended, if it has not, and its folder removed. */
    public void forget(UUID id) {
        tell(rows.delete(id));
    }

    /** The last word of its node, however old. Empty if it was never ordered, is forgotten, or its node is. */
    public Optional<DriverReport> status(UUID id) {
        return rows.report(id);
    }

    /** Lets drivers that run for long follow their cluster's size and its ring. */
    @Scheduled(fixedDelay = 10_000)
    void refresh() {
        for (UUID clusterId : rows.clusters()) {
            clusters.find(clusterId)
                    .ifPresent(cluster -> tell(rows.setLive(clusterId, JobDriver.live(deployment(cluster)))));
        }
    }

    private void order(
            Cluster cluster, Node node, UUID id, @Nullable Long runId, Function<JobDriver, DriverLaunch> launch) {
        if (status(id).isPresent()) {
            return;
        }
        NodeReport report =
                agents.report(node.id()).orElseThrow(() -> new NotYetException("the agent of " + node.name()));
        Deployment deployment = deployment(cluster);
        NodePlan size = deployment.plan().nodes().stream()
                .filter(plan -> plan.placement().name().equals(node.name()) && node.found() != null)
                .findFirst()
                .orElseThrow(() -> new NotYetException(node.name() + " to take its place in the cluster"));
        Member member = Member.of(node, size, report.host(), 0);
        JobDriver driver = new JobDriver(deployment, member, cluster.runtimes(), id);
        rows.add(id, cluster.id(), node.id(), runId, launch.apply(driver), JobDriver.live(deployment));
        tell(List.of(node.id()));
    }

    private Deployment deployment(Cluster cluster) {
        return Deployment.of(cluster, clusters.secrets(cluster.id()), data.of(cluster));
    }

    private void tell(List<UUID> nodeIds) {
        signals.sendEach(Topic.AGENT_MAIL, Set.copyOf(nodeIds));
    }
}
