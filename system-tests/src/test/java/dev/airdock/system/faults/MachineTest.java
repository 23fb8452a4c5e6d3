package dev.airdock.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import dev.airdock.system.Api;
import dev.airdock.system.Certificates;
import dev.airdock.system.Cql;
import dev.airdock.system.ec2.LoneInstance;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** One booted Cassandra node on a true XFS: a full disk, a move from Xen to Nitro, and an update of its system. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MachineTest {

    private static final String CLUSTER = "/clusters/lone";
    private static final String ROOT = "/var/lib/airdock";
    private static final String BOOT = "stat --format=%Y /run/airdock-agent.service.active";
    private static final Set<Integer> ACKNOWLEDGED = new HashSet<>();

    private static LoneInstance instance;
    private static Api api;

    @BeforeAll
    static void create() throws Exception {
        LoneInstance.assumePossible();
        instance = new LoneInstance();
        api = instance.api();
        apply("m4.large", "10GB");
    }

    @AfterAll
    static void stop() throws Exception {
        if (instance != null) {
            try (LoneInstance closing = instance) {
                System.out.println(closing.run("grep -aE 'ERROR|Error|Caused by|===' " + ROOT
                        + "/logs/cassandra.log | cut -c -300 | tail -n 80"));
            }
        }
    }

    @Test
    @Order(1)
    void aFullDiskGrowsAndCassandraComesBackWithEveryAcknowledgedRow() throws Exception {
        try (CqlSession session = connect()) {
            session.execute("CREATE KEYSPACE trial WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 1}");
            session.execute("CREATE TABLE trial.blobs (n int PRIMARY KEY, content blob)");
            instance.run("cd " + ROOT + "; fallocate -l $(($(df --output=avail . | tail -n 1) - 20000))K ballast");
            writeUntilRefused(session);
        }
        // What is left, down to the last block.
        instance.run("cat /dev/zero >>" + ROOT + "/ballast || true");
        eventually().until(() -> !node().at("/services/0/state").asString().equals("RUNNING"));
        JsonNode agent = node().get("agentPid");
        instance.run("kill -KILL " + agent);
        eventually().until(() -> node().get("agentPid"), now -> now != null && now.isNumber() && !now.equals(agent));
        assertThat(Long.parseLong(instance.run("df --output=avail " + ROOT + " | tail -n 1")))
                .as("KiB free")
                .isLessThan(1024);

        apply("m4.large", "12GB");

        assertThat(instance.run("xfs_info " + ROOT)).contains("blocks=" + (12 << 18));
        assertEveryRowIsThere();
    }

    @Test
    @Order(2)
    void onNitroTheVolumeIsFoundUnderItsNewName() throws Exception {
        apply("m5.large", "12GB");

        assertThat(instance.run("findmnt --noheadings --output SOURCE " + ROOT)).isEqualTo("/dev/nvme1n1");
        assertEveryRowIsThere();
    }

    @Test
    @Order(3)
    void aRepositoryOutOfReachFailsAnUpgradeAndStopsNothing() throws Exception {
        JsonNode cassandra = node().at("/services/0/pid");
        instance.run("rm /var/lib/repository");

        assertThat(api.ended(upgrade()).path("error").asString(""))
                .contains("NAT gateway", "Failed to download metadata");

        assertThat(node().at("/services/0/pid")).isEqualTo(cassandra);
    }

    @Test
    @Order(4)
    void theSystemIsUpdatedWithCassandraStoppedAndThenRestartedOnce() throws Exception {
        String boot = instance.run(BOOT);
        instance.run("echo 'kernel.x86_64 6.1.170 amazonlinux' >/var/lib/repository");

        api.succeeded(upgrade());

        assertThat(instance.run("cat /var/log/dnf.log")).isEqualTo("updated beside 0 processes of Cassandra's");
        String secondBoot = instance.run(BOOT);
        assertThat(secondBoot).isNotEqualTo(boot);
        assertEveryRowIsThere();

        api.succeeded(upgrade());
        assertThat(instance.run(BOOT)).isEqualTo(secondBoot);
    }

    private static void writeUntilRefused(CqlSession session) {
        byte[] content = new byte[256 << 10];
        new Random(1).nextBytes(content);
        try {
            for (int n = 0; n < 1000; n++) {
                session.execute("INSERT INTO trial.blobs (n, content) VALUES (?, ?)", n, ByteBuffer.wrap(content));
                ACKNOWLEDGED.add(n);
            }
        } catch (DriverException full) {
            System.out.println("After " + ACKNOWLEDGED.size() + " rows: " + full);
        }
        assertThat(ACKNOWLEDGED).hasSizeBetween(1, 999);
    }

    private static void assertEveryRowIsThere() throws Exception {
        try (CqlSession session = connect()) {
            assertThat(session.execute("SELECT n FROM trial.blobs")
                            .map(row -> row.getInt(0))
                            .all())
                    .containsAll(ACKNOWLEDGED);
        }
    }

    private static void apply(String type, String disk) {
        api.succeeded(api.call("PUT", CLUSTER, """
                {"name": "lone", "provider": "ec2", "subnets": ["%s"], "snapshots": false,
                 "nodeGroups": [{"name": "main", "instanceType": "%s", "disk": "%s", "count": 1, "services": ["cassandra"]}]}
                """.formatted(instance.subnet(), type, disk)));
    }

    private static JsonNode upgrade() {
        return api.call("POST", CLUSTER + "/upgrade", "");
    }

    private static JsonNode node() {
        return api.get(CLUSTER).at("/nodes/0");
    }

    private static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(500));
    }

    private static CqlSession connect() throws Exception {
        JsonNode connection = api.call("POST", CLUSTER + "/connection", "");
        return Cql.to(connection, Cql.options())
                .withSslContext(Certificates.trustingAuthority(
                        connection.get("caCertificate").asString()))
                .build();
    }
}
