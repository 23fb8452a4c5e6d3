package dev.airdock.system.faults;

import static dev.airdock.system.Installation.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.airdock.system.Api;
import dev.airdock.system.Cql;
import dev.airdock.system.Installation;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** Autoscaling from zero and the idle stop, on one cluster whose only lasting node runs no executor. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ElasticTest {
    private static final String CLUSTER = "/clusters/lean";
    private static final Duration IDLE_STOP = Duration.ofSeconds(15);

    /** The driver asks for two executors from its start, with or without a job. */
    private static final String SPEC = """
            {"name": "lean", "provider": "local", "idleStop": "%ds",
             "properties": {"spark": {"spark.dynamicAllocation.initialExecutors": 2,
                                      "spark.dynamicAllocation.executorIdleTimeout": "3s"}},
             "nodeGroups": [
              {"name": "main", "instanceType": "local.small", "count": 1},
              {"name": "burst", "instanceType": "local.small", "services": ["spark"], "autoscale": {"min": 0, "max": 2}}]}""".formatted(IDLE_STOP.toSeconds());

    private Installation airdock;
    private Api api;
    private CqlSession client;

    @BeforeAll
    void create() throws IOException {
        airdock = new Installation();
        airdock.environment.putAll(Map.of(
                "AIRDOCK_ELASTIC_LOOKEVERY", "1s",
                "AIRDOCK_ELASTIC_IDLE", "3s",
                "AIRDOCK_ELASTIC_COOLDOWN", "5s"));
        airdock.up();
        api = airdock.api();
        api.succeeded(api.call("PUT", CLUSTER, SPEC));
    }

    @AfterAll
    void down() throws Exception {
        if (client != null) {
            client.close();
        }
        airdock.close();
    }

    /** It also leaves the driver with connections to Cassandra, which must not hold the stop off later. */
    @Test
    @Order(1)
    void aParagraphWithNoJobHoldsOffTheStopAndBringsNoNode() {
        String output = evaluate("""
                %%spark
                com.datastax.spark.connector.cql.CassandraConnector(sc.getConf).openSession().execute("SELECT * FROM system.local")
                Thread.sleep(%d)
                println("awake")""".formatted(IDLE_STOP.plusSeconds(3).toMillis()));

        assertThat(output).contains("awake");
        assertThat(state()).isEqualTo("RUNNING");
        assertThat(events("scaled-out")).isEmpty();
    }

    @Test
    @Order(2)
    void aJobBringsTheNodeThatItNeedsWhichLeavesAgainAndNothingElseRestarts() {
        client = connect();
        List<JsonNode> pids = api.get(CLUSTER).findValues("pid");
        String driver = evaluate("%spark print(sc.applicationId)");

        assertThat(evaluate("%spark print(sc.parallelize(1 to 1000, 2).map(_ * 2L).reduce(_ + _))"))
                .isEqualTo("1001000");
        assertThat(events("scaled-out"))
                .singleElement()
                .asString()
                .contains("from 0 to 1 node", "2 tasks waiting and 0 running");

        await().atMost(PATIENCE).until(() -> !events("scaled-in").isEmpty() && state().equals("RUNNING"));
        assertThat(api.get(CLUSTER).get("nodes")).hasSize(1);
        assertThat(api.get(CLUSTER).findValues("pid")).hasSize(5).isEqualTo(pids);
        assertThat(evaluate("%spark print(sc.applicationId)")).isEqualTo(driver);
        assertThat(events("scaled-out")).hasSize(1);
    }

    @Test
    @Order(3)
    void aSilentClientHoldsOffTheStopWhichComesOnceItHasLeft() {
        await().atMost(PATIENCE).until(() -> idle("heldBy").contains("CQL client"));
        await().during(IDLE_STOP.plusSeconds(3)).atMost(PATIENCE).until(() -> state().equals("RUNNING"));
        assertThat(events("idle-stop")).isEmpty();

        client.close();
        await().atMost(PATIENCE).until(() -> !idle("stopsAt").isEmpty());
        await().atMost(PATIENCE).until(() -> state().equals("STOPPED"));

        JsonNode stop =
                api.get("/operations/" + api.get(CLUSTER).get("operationId").asString());
        assertThat(stop.get("requestedBy").asString()).isEqualTo("(airdock)");
        assertThat(airdock.succeed("clusters", "show", "lean").out()).contains("no paragraph, Spark job or CQL client");
    }

    /** The note is kept, since the driver would end with the last one. */
    private String evaluate(String paragraph) {
        String note = api.importNote("lean", "/" + UUID.randomUUID(), paragraph);
        api.succeeded(api.call("POST", note + "/runs", ""));
        return api.get(note).at("/paragraphs/0/results/msg/0/data").asString();
    }

    private String state() {
        return api.get(CLUSTER).get("state").asString();
    }

    private String idle(String field) {
        JsonNode value = api.get(CLUSTER).at("/elastic/idle/" + field);
        return value.isString() ? value.asString() : "";
    }

    private List<String> events(String kind) {
        return api.list(CLUSTER + "/events").stream()
                .filter(event -> event.get("kind").asString().equals(kind))
                .map(event -> event.get("message").asString())
                .toList();
    }

    private CqlSession connect() {
        JsonNode login = api.call("POST", CLUSTER + "/connection", "");
        return Cql.to(login, Cql.options()).build();
    }
}
