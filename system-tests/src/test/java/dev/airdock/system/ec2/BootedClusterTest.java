package dev.airdock.system.ec2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import dev.airdock.system.Api;
import dev.airdock.system.Certificates;
import dev.airdock.system.Cql;
import dev.airdock.system.Installation;
import dev.airdock.system.jobs.JavaSource;
import dev.airdock.system.jobs.Submitted;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLContext;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One cluster's life on instances that boot from their user data. Its nodes' budgets come to 16 GiB. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BootedClusterTest {
    private static final String CLUSTER = "/clusters/booted";
    private static final String ROOT = "/var/lib/airdock/";
    private static final String SUM = "%spark.sql SELECT sum(n) AS total FROM cassandra.trial.numbers";

    /** The spot node is the only one with room for an executor. */
    private static final String SPEC = """
            {"name": "booted", "provider": "ec2", "subnets": ["%s"],
             "bootstrap": ["echo ran >> /root/runs; echo hello from $(id -un)"],
             "nodeGroups": [
               {"name": "main", "instanceType": "m4.large", "count": 1},
               {"name": "ring", "instanceType": "c5.large", "count": 1, "services": ["cassandra"]},
               {"name": "burst", "instanceType": "c5.large", "count": 1, "services": ["spark"], "spot": true}]}
            """;

    private static Emulator emulator;
    private static Installation installation;
    private static Api api;
    private static Fleet fleet;
    private static Set<String> accountBefore;
    private static JsonNode creation;

    @BeforeAll
    static void create() throws Exception {
        BootedInstance.assumePossible();
        emulator = new Emulator();
        installation = emulator.installation();
        installation.up();
        api = installation.api();
        accountBefore = emulator.account.snapshot();
        fleet = new Fleet(emulator.account);
        creation = api.succeeded(api.call("PUT", CLUSTER, SPEC.formatted(emulator.account.subnets.get(0))));
    }

    @AfterAll
    static void stop() throws Exception {
        try (Emulator unused = emulator) {
            if (fleet != null) {
                // Only a failure leaves machines.
                fleet.machines().forEach(machine -> System.out.println(machine.console()));
                fleet.close();
            }
            if (installation != null) {
                installation.close();
            }
        }
    }

    @Test
    @Order(1)
    void eachNodeIsSetUpAndShowsItsBootstrapOutput() throws Exception {
        assertThat(creation.get("steps")
                        .valueStream()
                        .filter(step -> step.get("name").asString().equals("bootstrap 1")))
                .extracting(step -> step.get("detail").asString())
                .containsExactly("hello from root", "hello from root", "hello from root");
        BootedInstance main = machine("main-1");
        assertThat(main.run("cat /proc/sys/vm/max_map_count")).isEqualTo("1048575");
        for (JsonNode service : node("main-1").get("services")) {
            assertThat(main.run("stat --format=%U /proc/" + service.get("pid")))
                    .isEqualTo("airdock-" + service.get("name").asString());
        }
    }

    @Test
    @Order(2)
    void aNoteReadsCassandraThroughSpark() {
        evaluate("""
                %spark com.datastax.spark.connector.cql.CassandraConnector(sc).withSessionDo { session =>
                  session.execute("CREATE KEYSPACE trial WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 2}")
                  session.execute("CREATE TABLE trial.numbers (n int PRIMARY KEY)")
                  (1 to 10).foreach(n => session.execute(s"INSERT INTO trial.numbers (n) VALUES ($n)"))
                }""");

        assertThat(evaluate(SUM)).isEqualTo("total\n55\n");
    }

    @Test
    @Order(3)
    void neitherANoteNorItsExecutorsReachWhatIsNotTheirs() {
        String output = evaluate("""
                %spark val results = {
                  import java.nio.file._
                  val open = (path: String, option: StandardOpenOption) =>
                    scala.util.Try(Files.newByteChannel(Paths.get("/var/lib/airdock/" + path), option).close())
                      .fold(_.getClass.getSimpleName, _ => "opened")
                  Seq("agent/key", "services/cassandra/conf/cassandra.yaml", "services/cassandra/data", "services/zookeeper/conf", "logs")
                    .map(open(_, StandardOpenOption.READ)) ++
                    Seq(open("runtimes/spark/bin/spark-submit", StandardOpenOption.APPEND)) ++
                    sc.parallelize(Seq("agent/key")).map(open(_, StandardOpenOption.READ)).collect() ++
                    Seq(open("runtimes/spark/bin/spark-submit", StandardOpenOption.READ))
                }.mkString("<", " ", ">")""");

        assertThat(output).contains("<" + "AccessDeniedException ".repeat(7) + "opened>");
    }

    @Test
    @Order(3)
    void aJobRunsAsItsOwnUserAndLeavesNothingBehind() throws Exception {
        String source = """
                public class Who {
                    public static void main(String[] args) throws Exception {
                        new ProcessBuilder("sh", "-c", args[0]).inheritIO().start().waitFor();
                        System.exit(5);
                    }
                }""";
        String script = """
                id -un; cd /var/lib/airdock
                for path in agent agent/drivers services/zeppelin services/spark-worker; do test -r $path && echo reads $path; done
                touch job-usage/job && echo marks
                ln -s /etc/kept ~/link; (setsid env -i sleep 900 >/dev/null 2>&1 &)""";
        BootedInstance main = machine("main-1");
        main.run("mkdir /etc/kept; touch /etc/kept/file");
        byte[] jar = JavaSource.jar("Who", source, installation.home);
        String uri = JsonMapper.shared()
                .readTree(api.send("PUT", "/files/who.jar", jar).body())
                .get("uri")
                .asString();

        Submitted run = Submitted.to(api, CLUSTER, Map.of("file", uri, "className", "Who", "args", List.of(script)));

        assertThat(run.awaitEnd().path("exitCode").asInt(-1)).as(run::describe).isEqualTo(5);
        assertThat(run.log()).containsSubsequence("airdock-jobs", "marks").noneMatch(line -> line.startsWith("reads"));
        eventually().until(() -> main.run("ls -A " + ROOT + "drivers").isEmpty());
        assertThat(main.run("find /proc -maxdepth 1 -user airdock-jobs 2>/dev/null; ls /etc/kept"))
                .isEqualTo("file");
    }

    @Test
    @Order(4)
    void theConnectionsLoginWorksOverTlsAlone() throws Exception {
        assertThat(sumOverTls()).isEqualTo(55);

        JsonNode connection = connection();
        assertThatThrownBy(() -> cql(connection).build().close()).isInstanceOf(AllNodesFailedException.class);
    }

    @Test
    @Order(5)
    void aKilledAgentReturnsAndAdoptsItsEngine() throws Exception {
        JsonNode before = node("ring-1");

        machine("ring-1").run("kill -KILL " + before.get("agentPid"));

        eventually()
                .until(
                        () -> node("ring-1"),
                        now -> isHealthy(now) && !now.get("agentPid").equals(before.get("agentPid")));
        assertThat(node("ring-1").at("/services/0/pid")).isEqualTo(before.at("/services/0/pid"));
    }

    @Test
    @Order(6)
    void theAgentWritesNothingThroughALinkInAServicesFolder() throws Exception {
        BootedInstance main = machine("main-1");
        String conf = ROOT + "services/spark-worker/conf";
        long worker = api.services("booted", "spark-worker").get(0).get("pid").asLong();

        main.run("mkdir /etc/bait; rm -r " + conf + "; ln -s /etc/bait " + conf + "; kill -KILL " + worker);

        eventually().until(() -> main.console().contains("AccessDeniedException: " + conf));
        assertThat(main.run("ls -A /etc/bait; rm " + conf)).isEmpty();
    }

    @Test
    @Order(7)
    @Tag("slow")
    void aSpotNoticeDecommissionsTheWorkerAndBringsAReplacement() throws Exception {
        BootedInstance doomed = machine("burst-1");

        doomed.metadata.giveSpotNotice();

        eventually()
                .until(() -> !fleet.machines().contains(doomed)
                        && isHealthy(api.get(CLUSTER))
                        && api.get(CLUSTER).get("state").asString().equals("RUNNING"));
        assertThat(machine("main-1").run("cat " + ROOT + "logs/spark-master.log"))
                .containsPattern("Decommissioning worker .* on " + doomed.hardware.address() + ":");
        assertThat(machine("burst-1").hardware.spot()).isTrue();
        assertThat(evaluate(SUM)).isEqualTo("total\n55\n");
    }

    @Test
    @Order(8)
    void aBackupLandsInS3AndBringsANoteBack() throws Exception {
        String note = api.importNote("booted", "/Kept é", "%md kept");
        String backup = api.succeeded(api.call("POST", CLUSTER + "/backups", ""))
                .at("/result/backupId")
                .asString();
        api.call("DELETE", note, "");

        api.succeeded(api.call("POST", CLUSTER + "/restores", "{\"backupId\": \"" + backup + "\"}"));

        assertThat(api.get(note).at("/paragraphs/0/text").asString()).isEqualTo("%md kept");
        assertThat(machine("main-1").run("find " + ROOT + "services/zeppelin ! -user airdock-zeppelin"))
                .isEmpty();
    }

    @Test
    @Order(8)
    void aSnapshotBringsAKeyspaceBackAndLeavesNoFileBehind() throws Exception {
        JsonNode taken = api.succeeded(api.call("POST", CLUSTER + "/snapshots", ""));
        JsonNode connection = connection();
        SSLContext tls =
                Certificates.trustingAuthority(connection.get("caCertificate").asString());
        try (CqlSession session = cql(connection).withSslContext(tls).build()) {
            session.execute("DROP KEYSPACE trial");
        }

        api.succeeded(api.call(
                "POST", CLUSTER + "/snapshot-restores", "{\"snapshotId\": " + taken.at("/result/snapshotId") + "}"));

        assertThat(sumOverTls()).isEqualTo(55);
        assertThat(machine("ring-1")
                        .run("find " + ROOT + " -path '*/snapshots/airdock' -o -path '*/transfer/sstables'"))
                .isEmpty();
    }

    @Test
    @Order(9)
    @Tag("slow")
    void stopAndStartKeepTheRowsAndRunNoScriptAgain() throws Exception {
        api.succeeded(api.call("POST", CLUSTER + "/stop", ""));
        eventually().until(() -> fleet.machines().stream().noneMatch(BootedInstance::isOn));

        api.succeeded(api.call("POST", CLUSTER + "/start", ""));

        assertThat(sumOverTls()).isEqualTo(55);
        BootedInstance ring = machine("ring-1");
        assertThat(ring.run("cat /root/runs")).isEqualTo("ran");
        assertThat(ring.run("cat " + ROOT + "logs/cassandra.log")).contains("Announcing shutdown");
    }

    @Test
    @Order(10)
    void deleteLeavesTheAccountAsItWas() {
        api.succeeded(api.call("DELETE", CLUSTER + "?confirm=booted", ""));

        assertThat(emulator.account.snapshot()).isEqualTo(accountBefore);
    }

    private static String evaluate(String paragraph) {
        return api.evaluate("booted", paragraph);
    }

    private static ConditionFactory eventually() {
        return await().atMost(Installation.PATIENCE).pollInterval(Duration.ofMillis(500));
    }

    private static boolean isHealthy(JsonNode clusterOrNode) {
        return clusterOrNode.get("health").asString().equals("HEALTHY");
    }

    private static JsonNode node(String name) {
        return api.get(CLUSTER)
                .get("nodes")
                .valueStream()
                .filter(node -> node.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static BootedInstance machine(String node) {
        return fleet.at(node(node).get("address").asString());
    }

    private static JsonNode connection() {
        return api.call("POST", CLUSTER + "/connection", "");
    }

    /** It needs both replicas, so the nodes have to reach each other too. */
    private static int sumOverTls() throws Exception {
        JsonNode connection = connection();
        SSLContext tls =
                Certificates.trustingAuthority(connection.get("caCertificate").asString());
        try (CqlSession session = cql(connection).withSslContext(tls).build()) {
            return session.execute("SELECT sum(n) FROM trial.numbers").one().getInt(0);
        }
    }

    private static CqlSessionBuilder cql(JsonNode connection) {
        return Cql.to(connection, Cql.options().withString(DefaultDriverOption.REQUEST_CONSISTENCY, "ALL"));
    }
}
