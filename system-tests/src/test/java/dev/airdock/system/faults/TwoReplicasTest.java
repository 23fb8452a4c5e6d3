package dev.airdock.system.faults;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.airdock.system.faults.SparkCluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import dev.airdock.system.Watched;
import dev.airdock.system.console.Chromium;
import dev.airdock.system.console.Visitor;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** Two replicas behind one address, over two real nodes. Each test goes on from the last. */
@ExtendWith(Chromium.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TwoReplicasTest {
    private static final String CLUSTER = "/clusters/pair";

    private record Claimed(JsonNode operation, Replica claimant) {}

    private Installation airdock;
    private List<Replica> replicas;
    private Balancer balancer;
    private Map<String, Long> engines;
    private Instant scheduledFrom;

    @BeforeAll
    void putTwoReplicasInThePlaceOfOne() throws Exception {
        airdock = new Installation();
        airdock.up();
        Linux.signal("KILL", airdock.controlPlanePid());
        replicas = List.of(new Replica(airdock), new Replica(airdock));
        for (Replica replica : replicas) {
            replica.start(Map.of());
        }
        replicas.forEach(Replica::awaitReady);
        balancer = new Balancer(replicas);
        balancer.forward(airdock.port, replica -> replica.port);
        balancer.forward(airdock.json("embedded.json").at("/ports/agents").asInt(), replica -> replica.agentsPort);
    }

    @AfterAll
    void down() throws Exception {
        balancer.close();
        replicas.forEach(Replica::close);
        airdock.close();
    }

    @Test
    @Order(1)
    void whenTheOneThatHoldsACreateIsKilledTheOtherFinishesIt() throws Exception {
        Claimed create = interrupt(spec(1), "KILL");
        Api api = other(create.claimant()).api();
        create.claimant().start(Map.of());

        api.succeeded(create.operation());

        assertThat(api.get(CLUSTER).get("health").asString()).isEqualTo("HEALTHY");
        assertThat(machines()).hasSize(2);
        create.claimant().awaitReady();
        engines = new Watched(api, "pair").pids();
        api.importNote("pair", "/minutely", "%md tick");
        api.call("POST", CLUSTER + "/jobs", """
                {"name": "minutely", "work": {"note": "/minutely"}, "schedule": {"cron": "* * * * *"}}""");
        scheduledFrom = Instant.now();
    }

    @Test
    @Order(2)
    void eitherMayDieDuringABackupWithTheAgentAndABrowserOnIt(Chromium chromium) throws Exception {
        try (Visitor admin = chromium.admin(airdock.api())) {
            admin.page.navigate("/backups");
            for (Replica victim : replicas) {
                Api survivor = other(victim).api();
                putClientsOn(victim);
                JsonNode backup;
                try (Frozen store = Frozen.store(airdock)) {
                    backup = store.holdUp(victim.api(), victim.api().call("POST", CLUSTER + "/backups", ""));
                    victim.close();
                }
                victim.start(Map.of());

                String id = survivor.succeeded(backup).at("/result/backupId").asString();

                assertThat(admin.page.locator("[href*='" + id + "']").first()).isAttached();
                survivor.succeeded(survivor.call("POST", "/backups/" + id + "/checks", ""));
                victim.awaitReady();
            }
            admin.errors.removeIf(error -> error.contains("net::ERR_"));
        }
        assertThat(new Watched(airdock.api(), "pair").pids()).isEqualTo(engines);
    }

    /** The frozen one wakes in the middle of starting a machine whose node has come and gone since. */
    @Test
    @Order(3)
    void oneThatFreezesPastItsLeaseLosesItsWorkAndItsClientsAndHarmsNothingWhenItThaws(Chromium chromium)
            throws Exception {
        try (Visitor admin = chromium.admin(airdock.api())) {
            admin.page.navigate(CLUSTER);
            Claimed scale = interrupt(spec(2), "STOP");
            Api survivor = other(scale.claimant()).api();
            try {
                survivor.succeeded(scale.operation());
                assertThat(machines()).hasSize(3);
                assertThat(admin.page.locator("main")).containsText("compute-2");
                survivor.succeeded(survivor.call("PUT", CLUSTER, spec(1)));
            } finally {
                Linux.signal("CONT", scale.claimant().pid());
            }
            scale.claimant().awaitReady();

            patiently("two machines").during(Duration.ofSeconds(10)).until(() -> machines().length == 2);
            assertThat(survivor.get(CLUSTER).get("health").asString()).isEqualTo("HEALTHY");
            // With a third node, the ensemble has grown and shrunk.
            Watched cluster = new Watched(survivor, "pair");
            assertThat(cluster.restartedSince(engines)).isSubsetOf("compute-1/zookeeper", "compute-1/spark-master");
            engines = cluster.pids();
            admin.errors.removeIf(error -> error.contains("net::ERR_"));
        }
    }

    /** It is further ahead than any operation waits, and it alone is left to do the work. */
    @Test
    @Order(4)
    void oneWhoseClockIsAheadFailsNoOperation() throws Exception {
        Replica skewed = replicas.get(0);
        Replica sound = replicas.get(1);
        skewed.close();
        skewed.start(FakeTime.ahead(Duration.ofMinutes(12)));
        skewed.awaitReady();
        JsonNode backup;
        try (Frozen store = Frozen.store(airdock)) {
            backup = store.holdUp(sound.api(), sound.api().call("POST", CLUSTER + "/backups", ""));
            sound.close();
        }
        sound.start(Map.of());

        skewed.api().succeeded(backup);

        assertThat(skewed.api().evaluate("pair", "%md on time")).contains("on time");
        assertThat(skewed.log()).content().contains("ahead of the database's");
        sound.awaitReady();
    }

    @Test
    @Order(5)
    void throughAllThatEachTimeOfAScheduleHadOneRunAndNoEngineRestarted() {
        Api api = replicas.get(1).api();
        Instant last = Instant.now().plusSeconds(60).truncatedTo(ChronoUnit.MINUTES);
        patiently("one more run").until(() -> minutesOfRuns(api).contains(last));

        assertThat(minutesOfRuns(api))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.iterate(last, minute -> minute.isAfter(scheduledFrom), minute -> minute.minusSeconds(60))
                                .toList());
        assertThat(new Watched(api, "pair").pids()).isEqualTo(engines);
        assertThat(api.list("/operations?cluster=pair"))
                .noneMatch(operation -> operation.get("state").asString().equals("FAILED"));
    }

    /** The provider's lock stops the claimant in mid-step, with its lease held, and shows which one it is. */
    private Claimed interrupt(String spec, String signal) throws Exception {
        Path lock = airdock.home.resolve("local/lock");
        try (FileChannel held = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            held.lock();
            JsonNode operation = airdock.api().call("PUT", CLUSTER, spec);
            long pid = patiently("a claimant")
                    .until(() -> Linux.lockWaiter(lock), Optional::isPresent)
                    .get();
            Replica claimant = replicas.stream()
                    .filter(replica -> replica.pid() == pid)
                    .findFirst()
                    .orElseThrow();
            if (engines != null) {
                putClientsOn(claimant);
            }
            Linux.signal(signal, pid);
            patiently("it to stop").until(() -> !Linux.lockWaiter(lock).equals(Optional.of(pid)));
            return new Claimed(operation, claimant);
        }
    }

    private void putClientsOn(Replica replica) throws IOException {
        balancer.favour(replica);
        patiently("the agent and the browser")
                .during(Duration.ofSeconds(2))
                .until(() ->
                        balancer.connectionsTo(replica.agentsPort) > 0 && balancer.connectionsTo(replica.port) > 0);
        balancer.favourNone();
    }

    private Replica other(Replica one) {
        return replicas.get(1 - replicas.indexOf(one));
    }

    private String[] machines() {
        return airdock.home.resolve("local/nodes").toFile().list();
    }

    private static List<Instant> minutesOfRuns(Api api) {
        return api.list(CLUSTER + "/runs").stream()
                .map(run -> Instant.parse(run.get("createdAt").asString()).truncatedTo(ChronoUnit.MINUTES))
                .toList();
    }

    private static String spec(int workers) {
        return """
                {"name": "pair", "provider": "local", "nodeGroups": [
                  {"name": "notes", "instanceType": "local.small", "count": 1, "services": ["zeppelin"]},
                  {"name": "compute", "instanceType": "local.small", "count": %d, "services": ["spark"]}]}""".formatted(workers);
    }
}
