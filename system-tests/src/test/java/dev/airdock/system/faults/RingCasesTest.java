package dev.airdock.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import dev.airdock.system.Api;
import dev.airdock.system.Cql;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** The ways in which other managers have lost rows or stuck while changing a ring, on one that starts as one node. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RingCasesTest {
    private static final String CLUSTER = "/clusters/ring";
    private static final int ROWS = 1000;

    /** With no hints, only a repair mends a node. With no dynamic snitch, a read at ONE is of the node that is asked. */
    private static final String SPEC = """
            {"name": "ring", "provider": "local", "autoReplace": false,
             "properties": {"cassandra": {"hinted_handoff_enabled": false, "dynamic_snitch": false}},
             "nodeGroups": [{"name": "n", "instanceType": "local.small", "count": %d, "services": ["cassandra"]}]}""";

    private Installation airdock;
    private Api api;
    private CqlSession cql;

    @BeforeAll
    void up() throws Exception {
        airdock = new Installation();
        airdock.environment.put("AIRDOCK_LOCAL_MEMORYMIB", "18432");
        airdock.environment.put("AIRDOCK_HEALING_START_AFTER", "1h");
        airdock.up();
        api = airdock.api();
        succeeds(apply(1));
        cql = Cql.connect(api, "ring");
    }

    @AfterAll
    void down() throws Exception {
        try {
            cql.close();
        } finally {
            airdock.close();
        }
    }

    @Test
    @Order(1)
    void rowsWithOneReplicaSurviveNewNodesAndNoLoginFails() throws Throwable {
        create("single", 1);
        write("single", 0, ROWS);

        whileLoggingIn(() -> succeeds(apply(2)));
        assertNoSeedOfItsOwn(node("n-2"));
        JsonNode second = node("n-2");
        whileDown(second, () -> {
            // Cassandra remembers a login for 2 s.
            Thread.sleep(2500);
            Cql.connect(api, "ring").close();
        });
        long stopped = cassandra(second).get("pid").asLong();
        soon().until(() -> cassandra(node("n-2")).path("pid").asLong(stopped) != stopped);
        assertHealthyRingOf(2);
        whileLoggingIn(() -> succeeds(apply(3)));

        assertThat(count("single")).isEqualTo(ROWS);
        assertThat(accountReplicas()).isEqualTo("3");
        assertNoSeedOfItsOwn(node("n-3"));
    }

    @Test
    @Order(2)
    void aSilentLeaverIsKeptUntilItConfirmsAndAGrowthMeanwhileDoesNotCountOnIt() throws Exception {
        apply(1);
        JsonNode leaver = awaitLeaver();
        Path folder = folder(leaver);
        long pid = cassandra(leaver).get("pid").asLong();
        Linux.signal("STOP", pid);
        JsonNode growth;
        try {
            soon().until(() -> !isRunning(nodeLike(leaver).orElseThrow()));
            growth = apply(3);
            await().during(Duration.ofSeconds(5))
                    .atMost(Duration.ofSeconds(20))
                    .until(() -> Files.exists(folder.resolve("services/cassandra/data"))
                            && nodeLike(leaver).isPresent());
        } finally {
            Linux.signal("CONT", pid);
        }

        succeeds(growth);

        assertHealthyRingOf(3);
        assertThat(nodeLike(leaver)).isEmpty();
        assertThat(folder).doesNotExist();
        assertThat(count("single")).isEqualTo(ROWS);
        assertThat(accountReplicas()).isEqualTo("3");
    }

    @Test
    @Order(3)
    void aShrinkBelowAKeyspacesReplicasIsRefusedWithTheFigures() {
        create("triple", 3);
        write("triple", 0, ROWS);

        assertThat(api.refusal(400, "PUT", CLUSTER, SPEC.formatted(1)))
                .contains("triple has a replication factor of 3", "1 node");
        assertHealthyRingOf(3);
    }

    @Test
    @Order(4)
    void aRepairMendsTheRowsThatANodeMissed() throws Throwable {
        JsonNode absent = nodes().get(1);
        whileDown(absent, () -> write("triple", ROWS, ROWS + 100));
        soon().ignoreExceptions().until(() -> countOn(absent, "triple") == ROWS);

        airdock.succeed("clusters", "repair", "ring");

        assertThat(countOn(absent, "triple")).isEqualTo(ROWS + 100);
        assertThat(airdock.succeed("clusters", "repair", "ring", "--status", "--output", "json")
                        .json()
                        .hasNonNull("repairedAt"))
                .isTrue();
    }

    @Test
    @Order(5)
    void aKilledSeedIsReplacedAndItsDiskKeptUntilTheRepair() throws Exception {
        JsonNode seed = node("n-1");
        Path folder = folder(seed);
        assertThat(seeds(nodes().get(2))).contains(seed.get("address").asString());
        kill(seed);
        soon().until(() -> node("n-1").get("health").asString().equals("UNREACHABLE"));
        String replace = CLUSTER + "/nodes/n-1/replace";
        assertThat(api.ended(api.call("POST", replace, "")).get("error").asString())
                .contains("single", "use force");

        JsonNode replacement = api.call("POST", replace + "?force=true", "");
        soon().until(() -> hasStep(replacement, "repair", state -> true));
        // In this order, so that a repair which ends in between does no harm.
        boolean kept = Files.exists(folder.resolve("services/cassandra/data"));
        assertThat(hasStep(replacement, "repair", "RUNNING"::equals)).isTrue();
        assertThat(kept).isTrue();
        succeeds(replacement);

        assertThat(folder).doesNotExist();
        assertHealthyRingOf(3);
        assertNoSeedOfItsOwn(node("n-1"));
        soon().ignoreExceptions().until(() -> countOn(node("n-1"), "triple") >= 0);
        assertThat(countOn(node("n-1"), "triple")).isEqualTo(ROWS + 100);
    }

    @Test
    @Order(6)
    void fiveNodesThatDoNotFitAreRefusedWhileTheFourthLeaves() {
        succeeds(apply(4));
        JsonNode shrink = apply(3);
        JsonNode leaver = awaitLeaver();

        assertThat(api.refusal(409, "PUT", CLUSTER, SPEC.formatted(5))).contains("memory");

        succeeds(shrink);
        assertHealthyRingOf(3);
        assertThat(nodeLike(leaver)).isEmpty();
        assertThat(count("triple")).isEqualTo(ROWS + 100);
    }

    private JsonNode apply(int count) {
        return api.call("PUT", CLUSTER, SPEC.formatted(count));
    }

    private void succeeds(JsonNode operation) {
        JsonNode ended = api.succeeded(operation);
        Duration taken = Duration.between(Instant.parse(ended.get("createdAt").asString()), Instant.now());
        System.out.println(ended.get("kind").asString() + " took " + taken.toSeconds() + " s");
    }

    private boolean hasStep(JsonNode operation, String name, Predicate<String> state) {
        return api.get("/operations/" + operation.get("id").asString())
                .get("steps")
                .valueStream()
                .anyMatch(step -> step.get("name").asString().equals(name)
                        && state.test(step.get("state").asString()));
    }

    /** Its agent is held meanwhile, or it would start Cassandra again at once. */
    private static void whileDown(JsonNode node, ThrowingRunnable work) throws Throwable {
        long agent = node.get("agentPid").asLong();
        ProcessHandle engine =
                ProcessHandle.of(cassandra(node).get("pid").asLong()).orElseThrow();
        Linux.signal("STOP", agent);
        try {
            engine.destroy();
            soon().until(() -> Linux.read(engine, "cmdline").isEmpty());
            work.run();
        } finally {
            Linux.signal("CONT", agent);
        }
    }

    /** Every round is a new session, which logs in on each node and has its rights checked. */
    private void whileLoggingIn(Runnable change) throws Exception {
        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<Integer> logins = CompletableFuture.supplyAsync(() -> {
            int rounds = 0;
            for (; !over.get(); rounds++) {
                try (CqlSession session = Cql.connect(api, "ring")) {
                    session.execute("SELECT id FROM single.rows WHERE id = ?", rounds % ROWS);
                    cql.execute("INSERT INTO single.rows (id) VALUES (?)", rounds % ROWS);
                } catch (Exception e) {
                    throw new AssertionError("A login failed", e);
                }
            }
            return rounds;
        });
        try {
            change.run();
        } finally {
            over.set(true);
        }
        assertThat(logins.get()).isPositive();
    }

    private void create(String keyspace, int replicas) {
        cql.execute("CREATE KEYSPACE %s WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': %d}"
                .formatted(keyspace, replicas));
        cql.execute("CREATE TABLE " + keyspace + ".rows (id int PRIMARY KEY) WITH speculative_retry = 'NEVER'");
    }

    private void write(String keyspace, int from, int to) {
        for (int batch = from; batch < to; batch += 50) {
            String inserts = IntStream.range(batch, batch + 50)
                    .mapToObj(id -> "INSERT INTO " + keyspace + ".rows (id) VALUES (" + id + ");")
                    .collect(Collectors.joining());
            cql.execute(SimpleStatement.newInstance("BEGIN UNLOGGED BATCH " + inserts + " APPLY BATCH")
                    .setConsistencyLevel(ConsistencyLevel.QUORUM));
        }
    }

    private int count(String keyspace) {
        return cql.execute(allAtOne(keyspace)).all().size();
    }

    private int countOn(JsonNode node, String keyspace) {
        return cql.execute(allAtOne(keyspace).setNode(driversNode(node).orElseThrow()))
                .all()
                .size();
    }

    private static SimpleStatement allAtOne(String keyspace) {
        return SimpleStatement.newInstance("SELECT id FROM " + keyspace + ".rows")
                .setConsistencyLevel(ConsistencyLevel.ONE);
    }

    private Optional<Node> driversNode(JsonNode node) {
        return cql.getMetadata()
                .findNode(new InetSocketAddress(node.get("address").asString(), 9042));
    }

    private String accountReplicas() {
        return cql.execute("SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = 'system_auth'")
                .one()
                .getMap(0, String.class, String.class)
                .get("dc1");
    }

    /** The file is written as Cassandra starts, so it is still the one that the node joined with. */
    private void assertNoSeedOfItsOwn(JsonNode joiner) throws IOException {
        assertThat(seeds(joiner))
                .isNotEmpty()
                .doesNotContain(joiner.get("address").asString());
        assertThat(Files.readString(folder(joiner).resolve("logs/cassandra.log")))
                .contains("Bootstrap completed");
    }

    private static List<String> seeds(JsonNode node) throws IOException {
        return Files.readAllLines(folder(node).resolve("services/cassandra/conf/cassandra.yaml")).stream()
                .filter(line -> line.contains("seeds:"))
                .flatMap(line -> List.of(line.replaceAll("[^0-9.,]", "").split(",")).stream())
                .toList();
    }

    private void assertHealthyRingOf(int size) {
        soon().untilAsserted(() -> assertThat(nodes()).hasSize(size).allSatisfy(node -> {
            assertThat(node.get("health").asString()).isEqualTo("HEALTHY");
            assertThat(cassandra(node).get("detail").asString()).isEqualTo(size + " of " + size + " nodes up");
        }));
    }

    private JsonNode awaitLeaver() {
        return soon().until(
                        () -> nodes().stream()
                                .filter(node -> cassandra(node)
                                        .path("detail")
                                        .asString("")
                                        .startsWith("leaving"))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private List<JsonNode> nodes() {
        return api.get(CLUSTER).get("nodes").valueStream().toList();
    }

    private JsonNode node(String name) {
        return nodes().stream()
                .filter(node -> node.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The same machine, as it is now. */
    private Optional<JsonNode> nodeLike(JsonNode earlier) {
        return nodes().stream()
                .filter(node -> earlier.get("address").equals(node.get("address")))
                .findFirst();
    }

    private static JsonNode cassandra(JsonNode node) {
        return node.at("/services/0");
    }

    private static boolean isRunning(JsonNode node) {
        return cassandra(node).get("state").asString().equals("RUNNING");
    }

    private static Path folder(JsonNode node) throws IOException {
        return Path.of("/proc/" + node.get("agentPid").asLong() + "/cwd")
                .toRealPath()
                .getParent();
    }

    /** The agent's keeper goes first, or it would start the agent again. */
    private static void kill(JsonNode node) {
        ProcessHandle agent = ProcessHandle.of(node.get("agentPid").asLong()).orElseThrow();
        agent.parent().orElseThrow().destroyForcibly();
        agent.destroyForcibly();
        ProcessHandle.of(cassandra(node).get("pid").asLong()).orElseThrow().destroyForcibly();
    }

    private static ConditionFactory soon() {
        return await().pollInterval(Duration.ofMillis(200)).atMost(Duration.ofMinutes(2));
    }
}
