package dev.airdock.system.faults;

import static dev.airdock.system.faults.SparkCluster.MASTER;
import static dev.airdock.system.faults.SparkCluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Linux;
import dev.airdock.system.faults.SparkCluster.Job;
import dev.airdock.system.faults.SparkCluster.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Spark's leader is lost in each way there is, under a running job. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FailoverTest {
    private SparkCluster cluster;

    @BeforeAll
    void up() throws IOException {
        cluster = new SparkCluster(3);
    }

    @AfterAll
    void down() throws Exception {
        cluster.close();
    }

    @BeforeEach
    void awaitHealthy() {
        cluster.awaitHealthy();
    }

    @Test
    @Order(1)
    void aKilledLeaderHasASuccessorWithinFiveSeconds() throws Exception {
        Job job = cluster.startJob();
        Node busy = cluster.nodes().get(2);
        job.awaitTaskOn(busy);
        Set<Long> executors = cluster.executors("");

        killLeader();

        assertThat(cluster.executors("")).containsAll(executors);
        cluster.assertSchedulesOn(busy);
        job.finishesCorrectly();
    }

    @Test
    @Order(2)
    void aWorkerAndADriverThatPauseThroughAFailoverLoseNothing() throws Exception {
        Job job = cluster.startJob();
        Node slow = cluster.nodes().get(2);
        job.awaitTaskOn(slow);
        Set<Long> executors = cluster.executors("");
        List<ProcessHandle> paused =
                List.of(ProcessHandle.of(slow.pid("spark-worker")).orElseThrow(), cluster.driver());
        try {
            Linux.signal("STOP", paused);
            killLeader();
        } finally {
            Linux.signal("CONT", paused);
        }

        Node leader = cluster.leader(MASTER);
        patiently("the slow worker")
                .until(() -> SparkCluster.masterPage(leader).get("aliveworkers").asInt() == 3);
        assertThat(cluster.executors("")).containsAll(executors);
        cluster.assertSchedulesOn(slow);
        job.finishesCorrectly();
    }

    @Test
    @Order(3)
    void theLeaderOutlastsAPauseAndARollOfTheEnsemble() throws Exception {
        Node leader = cluster.leader(MASTER);
        Linux.signal("STOP", leader.pid(MASTER));
        Thread.sleep(5000);
        Linux.signal("CONT", leader.pid(MASTER));

        for (Node node : cluster.nodes()) {
            cluster.restartZooKeeper(node);
        }

        assertThat(cluster.leader(MASTER).pid(MASTER)).isEqualTo(leader.pid(MASTER));
    }

    @Test
    @Order(4)
    void aFrozenNodeHasASuccessorWithinTwentySecondsAndComesBack() throws Exception {
        Job job = cluster.startJob();
        Node victim = cluster.nodeWithBothLeaders(this::killLeader);
        job.awaitTaskOn(victim);
        List<ProcessHandle> processes = cluster.airdock.processesOf(victim.view());
        try {
            long lost = Linux.signal("STOP", processes);
            awaitSuccessor("frozen node", victim, lost, Duration.ofSeconds(20));
            cluster.assertSchedulesOn(survivorOf(victim));
            job.finishesCorrectly();
            report("frozen node, the job's end", lost);
            // The driver's own time-out would take two minutes more, and give another reason.
            Path driverLog =
                    cluster.airdock.files(path -> path.endsWith("zeppelin.log")).get(0);
            patiently("the loss of its executor")
                    .until(() -> Files.readString(driverLog).contains("Its worker has not answered the new leader"));
        } finally {
            Linux.signal(
                    "CONT", processes.stream().filter(ProcessHandle::isAlive).toList());
        }

        Node leader = cluster.leader(MASTER);
        patiently("the thawed worker")
                .until(() -> SparkCluster.masterPage(leader).get("aliveworkers").asInt() == 3);
        cluster.awaitHealthy();
        assertThat(cluster.leader(MASTER).address()).isEqualTo(leader.address()).isNotEqualTo(victim.address());
    }

    @Test
    @Order(5)
    void aKilledNodeHasASuccessorWithinTwentySeconds() throws Exception {
        Job job = cluster.startJob();
        Node victim = cluster.nodeWithBothLeaders(this::killLeader);
        job.awaitTaskOn(victim);
        List<ProcessHandle> processes = cluster.airdock.processesOf(victim.view());

        // Stopped first, so that nothing is left to restart the rest.
        long lost = Linux.signal("STOP", processes);
        Linux.signal("KILL", processes);

        awaitSuccessor("killed node", victim, lost, Duration.ofSeconds(20));
        cluster.assertSchedulesOn(survivorOf(victim));
        job.finishesCorrectly();
        report("killed node, the job's end", lost);
    }

    /** Every node but Zeppelin's has room for executors. */
    private Node survivorOf(Node victim) {
        return cluster.nodes().stream()
                .filter(node -> !node.address().equals(victim.address())
                        && node.service("zeppelin").isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private void killLeader() throws Exception {
        Node leader = cluster.leader(MASTER);
        long lost = System.nanoTime();
        Linux.signal("KILL", leader.pid(MASTER));
        awaitSuccessor("killed process", leader, lost, Duration.ofSeconds(5));
    }

    private void awaitSuccessor(String loss, Node old, long lost, Duration limit) {
        patiently("a new leader")
                .until(() -> cluster.leaders(MASTER).stream()
                        .anyMatch(leader -> !leader.address().equals(old.address())));
        assertThat(report(loss + ", a new leader", lost)).isLessThanOrEqualTo(limit);
    }

    private static Duration report(String what, long since) {
        Duration taken = Duration.ofNanos(System.nanoTime() - since);
        System.out.printf("%s: %.1f s%n", what, taken.toMillis() / 1000.0);
        return taken;
    }
}
