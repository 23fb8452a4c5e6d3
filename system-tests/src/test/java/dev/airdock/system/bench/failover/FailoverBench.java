package dev.airdock.system.bench.failover;

import static dev.airdock.system.faults.SparkCluster.MASTER;
import static dev.airdock.system.faults.SparkCluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Linux;
import dev.airdock.system.SparkPages;
import dev.airdock.system.bench.Row;
import dev.airdock.system.bench.Scoreboard;
import dev.airdock.system.bench.stock.PlannedHeaps;
import dev.airdock.system.bench.stock.StockCluster;
import dev.airdock.system.bench.stock.StockNode;
import dev.airdock.system.bench.stock.StockZooKeeper;
import dev.airdock.system.faults.SparkCluster;
import dev.airdock.system.faults.SparkCluster.Node;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Three nodes lose Spark's leader twice under a running job: its process is killed, and then its successor's node is
 * frozen. That node has ZooKeeper's leader too, and not the driver.
 */
@ExtendWith(Scoreboard.Shared.class)
class FailoverBench {
    private record Times(Duration process, Duration node) {}

    @Test
    void failover(Scoreboard scoreboard, @TempDir Path ourMarks, @TempDir Path stockMarks) throws Exception {
        JsonNode plan;
        Times ours;
        try (SparkCluster cluster = new SparkCluster(3)) {
            plan = cluster.plan();
            ours = airdock(cluster, ourMarks);
        }
        Times stock;
        try (StockCluster cluster = new StockCluster(plan)) {
            stock = stock(cluster, new PlannedHeaps(plan), stockMarks);
        }
        scoreboard.add(Row.faster("failover-process", ours.process(), stock.process(), 15));
        scoreboard.add(Row.faster("failover-node", ours.node(), stock.node(), 4));
    }

    private static Times airdock(SparkCluster cluster, Path marks) throws Exception {
        BusyApplication application = new BusyApplication(
                marks, cluster.nodes().stream().map(Node::address).toList(), new PlannedHeaps(cluster.plan()));
        cluster.evaluate(application.paragraph());

        Node first = cluster.leader(MASTER);
        Duration process = application.failover(
                first.address(),
                "KILL",
                List.of(ProcessHandle.of(first.pid(MASTER)).orElseThrow()));

        cluster.awaitHealthy();
        Node victim = cluster.nodeWithBothLeaders(() -> {
            Node leader = cluster.leader(MASTER);
            Linux.signal("KILL", leader.pid(MASTER));
            patiently("a new leader")
                    .until(() -> !cluster.leader(MASTER).address().equals(leader.address()));
        });
        List<ProcessHandle> frozen = cluster.airdock.processesOf(victim.view());
        try {
            return new Times(process, application.failover(victim.address(), "STOP", frozen));
        } finally {
            Linux.signal("CONT", frozen);
        }
    }

    private static Times stock(StockCluster cluster, PlannedHeaps heaps, Path marks) throws Exception {
        StockZooKeeper ensemble = cluster.startZooKeeper();
        StockNode first = cluster.nodes.get(0);
        StockNode victim = ensemble.leader();
        assertThat(victim).as("the lowest id wins no first election").isNotEqualTo(first);

        // Masters lead in the order in which they came.
        Process leader = cluster.startMaster(first, ensemble);
        cluster.startWorkers();
        cluster.startMaster(victim, ensemble);
        cluster.startMaster(cluster.nodes.get(victim == cluster.nodes.get(1) ? 2 : 1), ensemble);
        BusyApplication application = new BusyApplication(
                marks, cluster.nodes.stream().map(node -> node.address).toList(), heaps);
        cluster.startZeppelin(Map.of()).run(application.paragraph());
        cluster.site.assertOnlyLoopback();

        Duration process = application.failover(first.address, "KILL", List.of(leader.toHandle()));

        cluster.startMaster(first, ensemble);
        assertThat(SparkPages.status(victim.address)).isEqualTo("ALIVE");
        assertThat(ensemble.leader()).isEqualTo(victim);
        return new Times(process, application.failover(victim.address, "STOP", victim.processes()));
    }
}
