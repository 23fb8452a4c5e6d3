package dev.airdock.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Watched;
import dev.airdock.system.console.Chromium;
import dev.airdock.system.console.Visitor;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** An hour of everyday work on one real node, in which nothing may grow but the histories. */
@ExtendWith(Chromium.Shared.class)
class SoakTest {
    private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("airdock.soak.minutes", 60));
    private static final Duration ROUND = Duration.ofSeconds(20);
    private static final int SAMPLES = 12;
    private static final String CLUSTER = "/clusters/soak";

    /** Each keeps rows for hours or longer, as docs/reliability.md lists. */
    private static final String HISTORIES =
            "rows of (operation|agent_task|audit|event|run|run_attempt|run_log|run_log_part|note_run|note_attempt"
                    + "|note_result|note_readers|metric_point|backup_claim|evidence)";

    private static final List<String> READS = List.of(
            "/clusters",
            CLUSTER,
            CLUSTER + "/notes",
            CLUSTER + "/runs",
            CLUSTER + "/metrics",
            CLUSTER + "/logs",
            CLUSTER + "/interpreters",
            "/operations",
            "/backups",
            "/alerts",
            "/status",
            "/audit");

    @Test
    void memoryThreadsConnectionsAndTablesAreSteady(Chromium chromium) throws Exception {
        try (Installation airdock = new Installation()) {
            airdock.up();
            Api api = airdock.api();
            api.succeeded(api.call("PUT", CLUSTER, """
                    {"name": "soak", "provider": "local", "nodeGroups": [
                      {"name": "main", "instanceType": "local.medium", "count": 1}]}"""));
            String query = prepare(api);
            Watched cluster = new Watched(api, "soak");
            Map<String, Long> engines = cluster.pids();
            Map<String, Long> jvms = Map.of(
                    "the control plane", airdock.controlPlanePid(),
                    "the agent", cluster.node("main-1").get("agentPid").asLong(),
                    "Zeppelin", engines.get("main-1/zeppelin"));
            List<Map<String, Long>> samples = new ArrayList<>();

            try (Visitor admin = chromium.admin(api)) {
                admin.page.navigate("/backups");
                Instant start = Instant.now();
                for (int round = 1; samples.size() < SAMPLES; round++) {
                    work(api, query, round);
                    Instant next = start.plus(ROUND.multipliedBy(round));
                    admin.page.waitForTimeout(
                            Math.max(0, Duration.between(Instant.now(), next).toMillis()));
                    if (!Instant.now()
                            .isBefore(start.plus(LENGTH.dividedBy(SAMPLES).multipliedBy(samples.size() + 1L)))) {
                        samples.add(Vitals.of(airdock, jvms));
                        System.out.println("After " + round + " rounds: " + samples.get(samples.size() - 1));
                    }
                }
            }

            assertThat(cluster.pids()).isEqualTo(engines);
            assertSteady(samples);
        }
    }

    /** Returns a note that writes and reads Cassandra through Spark. */
    private static String prepare(Api api) {
        api.evaluate("soak", """
                %spark.sql
                CREATE DATABASE cassandra.soak WITH DBPROPERTIES (class = 'SimpleStrategy', replication_factor = 1);
                CREATE TABLE cassandra.soak.ticks (id INT) USING cassandra PARTITIONED BY (id)""");
        api.importNote("soak", "/minutely", "%md tick");
        api.call("POST", CLUSTER + "/jobs", """
                {"name": "minutely", "work": {"note": "/minutely"}, "schedule": {"cron": "* * * * *"}}""");
        return api.importNote(
                "soak",
                "/query",
                "%spark.sql INSERT INTO cassandra.soak.ticks SELECT 1 AS id",
                "%spark.sql SELECT count(*) FROM cassandra.soak.ticks");
    }

    private static void work(Api api, String query, int round) {
        api.succeeded(api.call("POST", query + "/runs", ""));
        assertThat(api.evaluate("soak", "%md round " + round)).contains("round " + round);
        api.succeeded(api.call("POST", CLUSTER + "/backups", ""));
        JsonNode token = api.call("POST", "/tokens", "{\"name\": \"passing\", \"role\": \"admin\"}");
        READS.forEach(new Api(api.url(), token.get("token").asString())::get);
        api.call("DELETE", "/tokens/passing", "");
    }

    /** The first quarter is for caches to fill. A leak lifts the lowest of the last quarter above the second's highest. */
    private static void assertSteady(List<Map<String, Long>> samples) {
        SoftAssertions softly = new SoftAssertions();
        for (String name : samples.get(0).keySet()) {
            List<Long> figures =
                    samples.stream().map(sample -> sample.get(name)).toList();
            System.out.println(name + ": " + figures);
            long settled = figures.subList(SAMPLES / 4, SAMPLES / 2).stream()
                    .max(Long::compare)
                    .orElseThrow();
            long last = figures.subList(SAMPLES - SAMPLES / 4, SAMPLES).stream()
                    .min(Long::compare)
                    .orElseThrow();
            if (!name.matches(HISTORIES)) {
                softly.assertThat(last).as(name + ": " + figures).isLessThanOrEqualTo(settled + settled / 10 + 3);
            }
        }
        softly.assertAll();
    }
}
