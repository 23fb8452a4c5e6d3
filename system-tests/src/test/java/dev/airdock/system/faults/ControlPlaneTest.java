package dev.airdock.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import dev.airdock.system.Server;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A control plane that is away or lost, over one real node. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ControlPlaneTest {
    private static final String SPEC = """
            {"name": "demo", "provider": "local", "nodeGroups": [{"name": "main", "instanceType": "local.small", "count": 1}]}""";

    private Installation airdock;

    @BeforeAll
    void up() throws IOException {
        airdock = new Installation();
        airdock.up();
        airdock.api().succeeded(airdock.api().call("PUT", "/clusters/demo", SPEC));
    }

    @AfterAll
    void down() throws Exception {
        airdock.close();
    }

    @Test
    @Order(1)
    void aBackupThatFellDueWhileItWasDownRunsOnce() {
        Api api = airdock.api();
        api.importNote("demo", "/Kept", "%md kept");
        ZonedDateTime due = ZonedDateTime.now(ZoneOffset.UTC).plusSeconds(75).truncatedTo(ChronoUnit.MINUTES);
        ObjectNode spec = (ObjectNode) api.get("/clusters/demo").get("spec");
        spec.withObject("backup").put("schedule", due.getMinute() + " " + due.getHour() + " * * *");
        api.succeeded(api.call("PUT", "/clusters/demo", spec.toString()));
        long backups = scheduledBackups();

        airdock.succeed("down");
        await().atMost(Installation.PATIENCE).until(() -> Instant.now().isAfter(due.toInstant()));
        airdock.up();

        await().atMost(Installation.PATIENCE)
                .during(Duration.ofSeconds(5))
                .until(() -> scheduledBackups() == backups + 1);
    }

    /** The way that docs/aws.md gives. */
    @Test
    @Order(2)
    void aNewServerWithTheKeyAndACopyOfTheDatabaseIsJoinedByTheAgentsAndRestartsNothing() throws Exception {
        List<JsonNode> pids = airdock.api().get("/clusters/demo").findValues("pid");
        Linux.signal("KILL", airdock.controlPlanePid());

        try (Server server = new Server(airdock, "copy")) {
            server.administer("create database copy template postgres");
            server.takeAgentsAt(
                    airdock.json("embedded.json").at("/ports/agents").asInt());
            server.start();

            // Only the agent can make a backup, and only the cluster's own secrets open Zeppelin.
            Api api = server.api();
            api.succeeded(api.call("POST", "/clusters/demo/backups", ""));
            assertThat(api.evaluate("demo", "%md found")).contains("found");
            assertThat(api.get("/clusters/demo").findValues("pid")).isEqualTo(pids);
            assertThat(pids)
                    .isNotEmpty()
                    .allMatch(pid -> ProcessHandle.of(pid.asLong()).isPresent());
        } finally {
            airdock.up();
        }
    }

    private long scheduledBackups() {
        return airdock.api().list("/backups").stream()
                .filter(backup -> backup.get("reason").asString().equals("schedule"))
                .count();
    }
}
