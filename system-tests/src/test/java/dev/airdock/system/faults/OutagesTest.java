package dev.airdock.system.faults;

import static dev.airdock.system.faults.SparkCluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import dev.airdock.system.Watched;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/**
 * Takes away each thing that an operation stands on, in its middle, while a client writes to three real nodes. Each test
 * goes on from the last.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OutagesTest {
    private static final String NAME = "storm";
    private static final String CLUSTER = "/clusters/" + NAME;

    private Installation airdock;
    private Api api;
    private Watched cluster;
    private QuorumClient client;
    private Map<String, Long> engines;
    private String note;

    @BeforeAll
    void up() throws Exception {
        airdock = new Installation();
        airdock.up();
        api = airdock.api();
        cluster = new Watched(api, NAME);
    }

    @AfterEach
    void noRowIsLostAndNoMachineLeaked() {
        cluster.awaitHealthy();
        client.assertWhole();
        assertThat(machines()).hasSize(api.get(CLUSTER).get("nodes").size());
        assertThat(cluster.pids()).containsAllEntriesOf(engines);
    }

    @AfterAll
    void down() throws Exception {
        if (client != null) {
            client.close();
        }
        airdock.close();
    }

    @Test
    @Order(1)
    void theControlPlaneIsKilledTwiceDuringACreate() throws Exception {
        JsonNode create = api.call("PUT", CLUSTER, spec(3));
        patiently("a machine").pollInterval(Duration.ofMillis(5)).until(() -> machines().length > 0);
        killControlPlane();
        awaitNode("main-1", node -> node.get("services").toString().contains("RUNNING"));
        assertThat(api.get(CLUSTER).get("state").asString()).isEqualTo("CREATING");
        killControlPlane();

        cluster.succeeds(create);

        engines = cluster.pids();
        client = new QuorumClient(api, NAME);
        client.setIdempotent(true);
        note = api.importNote(NAME, "/kept", "%md kept");
    }

    @Test
    @Order(2)
    void theControlPlaneIsKilledDuringABackupAndARestore() throws Exception {
        JsonNode backup;
        try (Frozen store = Frozen.store(airdock)) {
            backup = store.holdUp(api, backUp());
            Linux.signal("KILL", airdock.controlPlanePid());
        }
        airdock.startControlPlane();
        String id = checked(backup);
        api.call("DELETE", note, "");

        JsonNode restore = api.call("POST", CLUSTER + "/restores", "{\"backupId\": \"" + id + "\"}");
        try (Frozen store = Frozen.store(airdock)) {
            store.holdUp(api, restore);
            Linux.signal("KILL", airdock.controlPlanePid());
        }
        airdock.startControlPlane();

        cluster.succeeds(restore);
        assertThat(api.get(note).toString()).contains("%md kept");
    }

    @Test
    @Order(3)
    void anAgentIsKilledInMidTask() throws Exception {
        JsonNode backup;
        try (Frozen store = Frozen.store(airdock)) {
            backup = store.holdUp(api, backUp());
            Linux.signal("KILL", agentOf("main-1").pid());
        }

        checked(backup);
    }

    @Test
    @Order(4)
    void anAgentIsFrozenInMidTask() throws Exception {
        Frozen store = Frozen.store(airdock);
        JsonNode backup = store.holdUp(api, backUp());
        try (Frozen agent = Frozen.of(List.of(agentOf("main-1")))) {
            store.close();
            awaitNode("main-1", node -> node.get("health").asString().equals("UNREACHABLE"));
            agent.holdUp(api, backup);
        }

        checked(backup);
    }

    @Test
    @Order(5)
    void postgresIsKilledDuringABackupAndIsAwayForLongerThanALease() throws Exception {
        long controlPlane = airdock.controlPlanePid();
        JsonNode backup;
        try (Frozen store = Frozen.store(airdock)) {
            backup = store.holdUp(api, backUp());
            ProcessHandle postgres = airdock.processesIn("postgres").get(0);
            List<ProcessHandle> backends = postgres.descendants().toList();
            postgres.destroyForcibly();
            Linux.signal("KILL", backends);
        }

        patiently("an outage")
                .during(Duration.ofSeconds(15))
                .untilAsserted(
                        () -> assertThat(api.refusal(503, "GET", CLUSTER, "")).contains("cannot reach its database"));
        airdock.up();

        checked(backup);
        assertThat(airdock.controlPlanePid()).isEqualTo(controlPlane);
    }

    @Test
    @Order(6)
    void withoutS3ABackupIsNeverListedAndTheEarlierOnesStay() throws Exception {
        List<String> before = backupIds();
        Linux.signal("KILL", airdock.processesIn("s3"));

        JsonNode failed = cluster.ended(backUp());

        assertThat(failed.get("state").asString()).as(failed::toString).isEqualTo("FAILED");
        assertThat(api.refusal(503, "GET", "/backups/" + before.get(0) + "/archive", ""))
                .contains("cannot reach S3");
        assertThat(backupIds()).isEqualTo(before);
        assertThat(api.evaluate(NAME, "%md still here")).contains("still here");
        patiently("an alert").until(() -> api.list("/alerts").toString().contains("backup-failed"));

        airdock.up();

        checked(backUp());
    }

    @Test
    @Order(7)
    void anAgentsClockIsHoursWrong() throws Exception {
        for (Duration skew : List.of(Duration.ofHours(3), Duration.ofHours(-3))) {
            restartAgent("main-1", FakeTime.ahead(skew));

            checked(backUp());
            assertThat(api.list("/alerts"))
                    .noneMatch(alert -> alert.path("node").asString("").equals("main-1"));
        }
        restartAgent("main-1", Map.of());
    }

    @Test
    @Order(8)
    void theControlPlaneIsKilledWhileANodeJoinsTheRing() throws Exception {
        JsonNode scale = api.call("PUT", CLUSTER, spec(4));
        patiently("a machine").pollInterval(Duration.ofMillis(5)).until(() -> machines().length > 3);
        killControlPlane();
        awaitNode("main-4", node -> node.get("services").toString().contains("STARTING"));
        killControlPlane();

        cluster.succeeds(scale);

        assertThat(api.services(NAME, "cassandra")).hasSize(4);
    }

    private void killControlPlane() throws Exception {
        Linux.signal("KILL", airdock.controlPlanePid());
        airdock.startControlPlane();
    }

    private JsonNode backUp() {
        return api.call("POST", CLUSTER + "/backups", "");
    }

    /** Returns the id of the backup, which is listed once and reads back whole. */
    private String checked(JsonNode backup) {
        String id = cluster.succeeds(backup).at("/result/backupId").asString();
        assertThat(backupIds()).containsOnlyOnce(id);
        api.succeeded(api.call("POST", "/backups/" + id + "/checks", ""));
        assertThat(api.list("/backups/" + id + "/notes").toString()).contains("/kept");
        return id;
    }

    private List<String> backupIds() {
        return api.list("/backups").stream()
                .map(backup -> backup.get("id").asString())
                .toList();
    }

    private ProcessHandle agentOf(String node) {
        return ProcessHandle.of(cluster.node(node).get("agentPid").asLong()).orElseThrow();
    }

    /** Starts the shell that keeps the agent anew, with more in its environment. */
    private void restartAgent(String node, Map<String, String> more) throws Exception {
        ProcessHandle agent = agentOf(node);
        ProcessHandle keeper = agent.parent().orElseThrow();
        ProcessBuilder again = new ProcessBuilder(Linux.read(keeper, "cmdline").split("\0"))
                .directory(Path.of("/proc/" + keeper.pid(), "cwd").toRealPath().toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        again.environment().clear();
        for (String variable : Linux.read(keeper, "environ").split("\0")) {
            if (!variable.startsWith("LD_PRELOAD=")) {
                again.environment().put(variable.split("=", 2)[0], variable.split("=", 2)[1]);
            }
        }
        again.environment().putAll(more);
        Linux.signal("KILL", List.of(keeper, agent));
        again.start();
        awaitNode(
                node,
                view -> view.path("agentPid").asLong() != agent.pid()
                        && view.get("health").asString().equals("HEALTHY"));
    }

    private void awaitNode(String name, Predicate<JsonNode> so) {
        patiently(name).until(() -> cluster.node(name), so);
    }

    private String[] machines() {
        return airdock.home.resolve("local/nodes").toFile().list();
    }

    private static String spec(int count) {
        return """
                {"name": "storm", "provider": "local", "nodeGroups": [
                  {"name": "main", "instanceType": "local.small", "count": %d}]}""".formatted(count);
    }
}
