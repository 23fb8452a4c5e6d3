package dev.airdock.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** Three real nodes meet one fault after another, and nobody helps them. Only the grace periods are shortened. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HealingTest {
    private static final String CLUSTER = "/clusters/ward";
    private static final Duration GRACE = Duration.ofSeconds(10);

    private Installation airdock;
    private Api api;

    @BeforeAll
    void up() throws IOException {
        airdock = new Installation();
        airdock.environment.putAll(Map.of(
                "AIRDOCK_HEALING_GRACE", GRACE.toSeconds() + "s",
                "AIRDOCK_HEALING_LOST_GRACE", "2s",
                "AIRDOCK_HEALING_START_AFTER", "2s",
                "AIRDOCK_HEALING_SETTLE", "1s",
                "AIRDOCK_HEALING_HUNG_AFTER", "1s"));
        airdock.up();
        api = airdock.api();
        api.succeeded(api.call("PUT", CLUSTER, """
                {"name": "ward", "provider": "local", "nodeGroups": [{"name": "main", "instanceType": "local.small", "count": 3}]}"""));
    }

    @AfterEach
    void isWellAgain() {
        patiently().untilAsserted(() -> {
            JsonNode cluster = api.get(CLUSTER);
            assertThat(cluster.get("state").asString()).as(cluster::toString).isEqualTo("RUNNING");
            assertThat(cluster.get("health").asString()).as(cluster::toString).isEqualTo("HEALTHY");
        });
    }

    @AfterAll
    void down() throws Exception {
        try {
            api.list(CLUSTER + "/events").forEach(System.out::println);
        } finally {
            airdock.close();
        }
    }

    @Test
    @Order(1)
    void aCrashShowsAtOnceALoopIsToldOfAndAHungEngineIsRestarted() throws Exception {
        long frozen = pid("main-2", "cassandra");
        Linux.signal("STOP", frozen);

        for (int crash = 0; crash < 3; crash++) {
            crash("main-3", "spark-worker");
        }
        assertThat(service("main-3", "spark-worker").get("crashLoop").asString())
                .contains("3 times in a row", "SIGKILL", "spark-worker.log");
        assertThat(awaitAlert("crash-loop", "main-3")).contains("SIGKILL");

        time("A frozen Cassandra is back", () -> serves("main-2", "cassandra") && pid("main-2", "cassandra") != frozen);
        assertThat(events("main-3")).contains("service-failed");
        assertThat(api.list(CLUSTER + "/events"))
                .anyMatch(event -> event.get("message").asString().contains("crash-loop: spark-worker on main-3"));
        assertThat(events("main-2")).contains("service-unresponsive", "healing");
    }

    @Test
    @Order(2)
    void aNodeThatOnlyLostTheControlPlaneShowsAsUnreachableAndIsLeftAlone() throws Exception {
        List<JsonNode> engines = enginePids();
        JsonNode operation = api.get(CLUSTER).get("operationId");
        long agent = node("main-2").get("agentPid").asLong();
        Linux.signal("STOP", agent);
        try {
            assertThat(time("A silent node shows", () -> health("main-2").equals("UNREACHABLE")))
                    .isLessThan(Duration.ofSeconds(10));
            assertThat(awaitAlert("node-unreachable", "main-2")).contains("peers are in touch");
            patiently()
                    .during(GRACE)
                    .until(() -> api.get(CLUSTER).get("operationId").equals(operation));
        } finally {
            Linux.signal("CONT", agent);
        }
        isWellAgain();
        assertThat(enginePids()).isEqualTo(engines);
        patiently().until(() -> alerts("node-unreachable", "main-2").isEmpty());
    }

    @Test
    @Order(3)
    void anAgentThatCannotStartMakesWayForTheOldOne() throws Exception {
        List<JsonNode> engines = enginePids();
        Path jars = release("broken");
        try (var own = Files.newDirectoryStream(jars, "airdock-protocol-*")) {
            Files.delete(own.iterator().next());
        }
        restartControlPlane(jars);

        assertThat(awaitAlert("agent-upgrade-failed", "main-1")).contains("the old one carries on");
        patiently()
                .until(() -> api.list("/alerts").stream()
                                .filter(alert -> alert.get("kind").asString().equals("agent-upgrade-failed"))
                                .count()
                        == 3);
        isWellAgain();
        assertThat(api.get(CLUSTER).findValues("agentOutdated")).hasSize(3).allMatch(JsonNode::asBoolean);
        assertThat(enginePids()).isEqualTo(engines);
    }

    @Test
    @Order(4)
    void agentsUpgradeThemselvesAndAdoptTheirEngines() throws Exception {
        List<JsonNode> engines = enginePids();
        Path jars = release("newer");
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(jars.resolve("newer.jar")))) {
            jar.putNextEntry(new ZipEntry("newer"));
        }
        restartControlPlane(jars);
        assertThat(api.get(CLUSTER).findValues("agentOutdated")).anyMatch(JsonNode::asBoolean);

        time("Three agents are upgraded", () -> {
            JsonNode cluster = api.get(CLUSTER);
            return cluster.get("health").asString().equals("HEALTHY")
                    && cluster.findValues("agentOutdated").stream().noneMatch(JsonNode::asBoolean);
        });

        assertThat(enginePids()).isEqualTo(engines);
        assertThat(airdock.files(path -> path.toString().matches(".*/releases/[0-9a-f]{64}/newer\\.jar")))
                .hasSize(3);
        patiently().until(() -> alerts("agent-upgrade-failed", "main-1").isEmpty());
        crash("main-2", "zookeeper");
    }

    @Test
    @Order(5)
    void aMachineThatHasStoppedIsStartedWithItsDisk() throws Exception {
        String address = node("main-3").get("address").asString();
        cutPower("main-3");

        time("A stopped machine is back", () -> health("main-3").equals("HEALTHY"));

        assertThat(node("main-3").get("address").asString()).isEqualTo(address);
        assertThat(awaitOwnOperation()).isEqualTo("update");
    }

    @Test
    @Order(6)
    void aDestroyedNodeIsReplacedAndZeppelinHasItsNotesAgain() throws Exception {
        String note = api.importNote("ward", "/Kept", "%md kept");
        api.succeeded(api.call("POST", CLUSTER + "/backups", ""));
        String address = node("main-1").get("address").asString();
        Path disk = cutPower("main-1");
        Files.move(disk, airdock.home.resolve("lost disk"));

        // Spark's leader speaks for the node's worker until that times out, after a minute.
        patiently()
                .atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(api.get(CLUSTER).get("state").asString())
                        .as(() -> api.get("/alerts").toString())
                        .isEqualTo("UPDATING"));
        time("A destroyed node is replaced", () -> awaitOwnOperation().equals("replace"));

        assertThat(node("main-1").get("address").asString()).isNotEqualTo(address);
        assertThat(api.get(note).at("/paragraphs/0/text").asString()).isEqualTo("%md kept");
        assertThat(service("main-2", "cassandra").get("detail").asString()).contains("3 of 3");
        assertThat(events("main-1")).contains("healing");
    }

    /** Kills the engine, and returns when another serves. */
    private void crash(String node, String service) throws Exception {
        long pid = pid(node, service);
        Linux.signal("KILL", pid);
        assertThat(time("A crash of " + service + " shows", () -> !serves(node, service)))
                .isLessThan(Duration.ofSeconds(2));
        patiently().until(() -> serves(node, service) && pid(node, service) != pid);
    }

    /** Kills all that runs on the node, and returns its folder. */
    private Path cutPower(String name) {
        ProcessHandle agent =
                ProcessHandle.of(node(name).get("agentPid").asLong()).orElseThrow();
        List<String> arguments = List.of(Linux.read(agent, "cmdline").split("\0"));
        String root = arguments.get(arguments.size() - 1);
        patiently().until(() -> {
            List<ProcessHandle> left = airdock.processes().stream()
                    .filter(process -> Linux.read(process, "environ").contains("AIRDOCK_OWNER=" + root + "/"))
                    .toList();
            left.forEach(ProcessHandle::destroyForcibly);
            return left.isEmpty();
        });
        patiently().until(() -> health(name).equals("UNREACHABLE"));
        return Path.of(root);
    }

    /** Lays out a release that has this build's runtimes and a copy of its agent, and returns the agent's folder. */
    private Path release(String name) throws IOException {
        Path built = Installation.CHECKOUT.resolve("target/airdock").toRealPath();
        Path jars = Files.createDirectories(airdock.home.resolve(name + "/lib/agent"));
        Files.createSymbolicLink(airdock.home.resolve(name + "/runtimes"), built.resolve("runtimes"));
        for (File jar : built.resolve("lib/agent").toFile().listFiles()) {
            Files.copy(jar.toPath(), jars.resolve(jar.getName()));
        }
        return jars;
    }

    /** No node may seem lost for it. */
    private void restartControlPlane(Path jars) throws Exception {
        ProcessHandle old = ProcessHandle.of(airdock.controlPlanePid()).orElseThrow();
        old.destroy();
        patiently().until(() -> !airdock.processes().contains(old));
        airdock.environment.put(
                "AIRDOCK_RUNTIMES_DIRECTORY",
                jars.getParent().resolveSibling("runtimes").toString());
        airdock.up();
        assertThat(health("main-3")).isEqualTo("HEALTHY");
    }

    private String awaitOwnOperation() {
        JsonNode operation =
                api.get("/operations/" + api.get(CLUSTER).get("operationId").asString());
        assertThat(operation.get("requestedBy").asString()).isEqualTo("(airdock)");
        return api.succeeded(operation).get("kind").asString();
    }

    private static Duration time(String what, Callable<Boolean> condition) {
        long began = System.nanoTime();
        patiently().alias(what).until(condition);
        Duration taken = Duration.ofNanos(System.nanoTime() - began);
        System.out.printf("%s after %.1f s%n", what, taken.toMillis() / 1000.0);
        return taken;
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(4)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(100));
    }

    private String awaitAlert(String kind, String node) {
        return patiently()
                .alias(kind)
                .until(() -> alerts(kind, node), open -> !open.isEmpty())
                .get(0);
    }

    private List<String> alerts(String kind, String node) {
        return api.list("/alerts").stream()
                .filter(alert -> alert.get("kind").asString().equals(kind)
                        && alert.get("node").asString().equals(node))
                .map(alert -> alert.get("message").asString())
                .toList();
    }

    private List<String> events(String node) {
        return api.list(CLUSTER + "/events").stream()
                .filter(event -> event.get("node").asString().equals(node))
                .map(event -> event.get("kind").asString())
                .toList();
    }

    private List<JsonNode> enginePids() {
        return api.get(CLUSTER).findValues("pid");
    }

    private JsonNode node(String name) {
        return named(api.get(CLUSTER).get("nodes"), name);
    }

    private String health(String node) {
        return node(node).get("health").asString();
    }

    private JsonNode service(String node, String name) {
        return named(node(node).get("services"), name);
    }

    private boolean serves(String node, String service) {
        return service(node, service).get("state").asString().equals("RUNNING");
    }

    private long pid(String node, String service) {
        return service(node, service).get("pid").asLong(0);
    }

    private static JsonNode named(JsonNode all, String name) {
        return all.valueStream()
                .filter(each -> each.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
