package dev.airdock.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import dev.airdock.system.faults.QuorumClient;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The demo, encrypted as every cluster on EC2 is. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class EncryptionTest {
    private Installation airdock;
    private JsonNode connection;
    private SSLContext trust;

    @BeforeAll
    void up() throws Exception {
        airdock = new Installation();
        airdock.environment.put("AIRDOCK_LOCAL_ENCRYPTED", "true");
        System.out.println(airdock.up("--demo").out());
        Path authority = airdock.home.resolve("ca.pem");
        connection = airdock.succeed("clusters", "connection", "demo", "--ca-file", authority.toString(), "-o", "json")
                .json();
        trust = Certificates.trustingAuthority(Files.readString(authority));
    }

    @AfterAll
    void down() throws Exception {
        airdock.close();
    }

    @Test
    void everyNodeProvesItsAddressAndAsksPeersForTheirCertificates() throws IOException {
        assertThat(connection.get("contactPoints")).hasSize(3);
        for (JsonNode address : connection.get("contactPoints")) {
            try (SSLSocket cql = handshake(address.asString(), 9042);
                    SSLSocket internode = handshake(address.asString(), 7000)) {
                assertThat(cql.getSession().getProtocol()).isEqualTo("TLSv1.3");
                // In TLS 1.3 a client learns at its first read that the server wanted a certificate.
                assertThatThrownBy(() -> internode.getInputStream().read())
                        .hasMessageMatching(".*(certificate_required|bad_certificate).*");
            }
        }
    }

    @Test
    void plainCqlIsRefusedEvenWithTheLogin() {
        assertThatThrownBy(() -> client().build().close()).isInstanceOf(AllNodesFailedException.class);
    }

    @Test
    void theLoginSharesKeyspacesWithNotesAndIsNoSuperuser() {
        try (CqlSession cql = client().withSslContext(trust).build()) {
            assertThat(cql.execute(patient("SELECT * FROM welcome.readings")).all())
                    .hasSize(672);
            cql.execute(
                    patient("CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 1}"));
            cql.execute(patient("CREATE TABLE shop.stock (item text PRIMARY KEY)"));
            cql.execute(patient("INSERT INTO shop.stock (item) VALUES ('helium')"));
            for (String statement : List.of(
                    "CREATE ROLE other",
                    "SELECT * FROM system_auth.roles",
                    "UPDATE system_auth.roles SET is_superuser = true WHERE role = 'client'")) {
                assertThatThrownBy(() -> cql.execute(patient(statement)), statement)
                        .isInstanceOf(UnauthorizedException.class);
            }
        }
        assertThat(airdock.api().evaluate("demo", "%spark.sql SELECT item FROM cassandra.shop.stock"))
                .isEqualTo("item\nhelium\n");
    }

    @Test
    void aShuffleOfManyMessagesCrossesEncryptedRpc() {
        String paragraph = """
                %spark val total = sc.parallelize(0 until 200, 4).map(i => (i % 7, scala.util.Random.nextString(50000)))
                  .groupByKey().values.collect().flatten.map(_.length).sum
                println(total + " " + sc.getConf.get("spark.network.crypto.cipher"))""";

        assertThat(airdock.api().evaluate("demo", paragraph)).contains("10000000 AES/GCM/NoPadding");
    }

    @Test
    void theCallIsAuditedAndItsPasswordIsInNoLog() throws IOException {
        assertThat(airdock.succeed("audit", "demo").out()).containsPattern("admin +allowed +get CQL logins +demo");
        assertThat(airdock.files(path -> path.toString().endsWith(".log")))
                .isNotEmpty()
                .allSatisfy(log -> assertThat(log)
                        .content(UTF_8)
                        .doesNotContain(connection.get("password").asString(), "PRIVATE KEY"));
    }

    /** It comes last, so that the others meet the ring as it was made. */
    @Test
    @Order(Integer.MAX_VALUE)
    void growsToFourNodesAndShrinksToThreeUnderAClientAndRestartsNothing() throws Exception {
        Api api = airdock.api();
        Watched demo = new Watched(api, "demo");
        Map<String, Long> before = demo.pids();
        int tasks = parallelism();

        try (QuorumClient client = new QuorumClient(api, "demo")) {
            JsonNode grown = demo.succeeds(api.call("PUT", "/clusters/demo", spec(4)));
            assertThat(Watched.steps(grown, "clean up")).containsExactlyInAnyOrder("main-1", "main-2", "main-3");
            assertThat(api.services("demo", "cassandra")).hasSize(4);
            assertThat(parallelism()).isGreaterThan(tasks);
            client.assertWhole();

            JsonNode shrunk = demo.succeeds(api.call("PUT", "/clusters/demo", spec(3)));
            assertThat(Watched.steps(shrunk, "leave the ring")).containsExactly("main-4");
            client.assertWhole();
        }
        assertThat(demo.pids()).isEqualTo(before);
        assertThat(api.refusal(400, "PUT", "/clusters/demo", spec(2))).contains("replication factor of 3", "2 nodes");
    }

    private String spec(int nodes) {
        JsonNode spec = airdock.api().get("/clusters/demo").get("spec");
        ((ObjectNode) spec.at("/nodeGroups/0")).put("count", nodes);
        return spec.toString();
    }

    /** What the next driver is told. */
    private int parallelism() throws IOException {
        Properties defaults = new Properties();
        try (Reader file = Files.newBufferedReader(
                airdock.files(path -> path.endsWith("conf/spark-defaults.conf")).get(0))) {
            defaults.load(file);
        }
        return Integer.parseInt(defaults.getProperty("spark.default.parallelism"));
    }

    private CqlSessionBuilder client() {
        return Cql.to(connection, Cql.options());
    }

    private SSLSocket handshake(String address, int port) throws IOException {
        SSLSocket socket = (SSLSocket) trust.getSocketFactory().createSocket(address, port);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.setSoTimeout(60_000);
        socket.startHandshake();
        return socket;
    }

    private static SimpleStatement patient(String statement) {
        return SimpleStatement.newInstance(statement).setTimeout(Installation.PATIENCE);
    }
}
