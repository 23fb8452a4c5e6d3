package dev.airdock.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code airdock server}, with no engines. */
class ServerTest {
    private static Installation backends;

    private Server server;

    /** Leaves a database that has been used, and a bucket. */
    @BeforeAll
    static void up() throws Exception {
        backends = new Installation();
        backends.up();
        Linux.signal("KILL", backends.controlPlanePid());
    }

    @AfterAll
    static void down() throws Exception {
        backends.close();
    }

    @BeforeEach
    void configure() throws IOException {
        server = new Server(backends, "postgres");
    }

    @AfterEach
    void stop() throws Exception {
        server.close();
    }

    /** No value unsets the variable. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AIRDOCK_KEY_FILE           |                | airdock.key is not set.*AIRDOCK_KEY.*openssl rand
            AIRDOCK_KEY_FILE           | lost           | airdock.key-file names lost, which does not exist
            AIRDOCK_ACCESS_ADMIN_TOKEN | hunter2        | admin-token must be at least 32 random.*openssl rand
            AIRDOCK_LOCAL_DIRECTORY    | nodes          | has none.*airdock up
            SERVER_PORT                | http           | server.port is not valid
            AIRDOCK_AGENTS_URLS        | ws://127.0.0.1 | form wss://HOST:PORT
            SPRING_DATASOURCE_URL      |                | spring.datasource.url is not set.*jdbc:postgresql://
            SPRING_DATASOURCE_PASSWORD | hunter2        | authentication failed.*spring.datasource.password
            AIRDOCK_STORAGE_BUCKET     | airdok         | does not have the bucket airdok.*Create it
            AIRDOCK_DATA_BUCKET        | airdok         | does not have the bucket airdok.*airdock.data.bucket
            AWS_SECRET_ACCESS_KEY      | hunter2        | S3 refused.*SignatureDoesNotMatch.*credentials
            AWS_ACCESS_KEY_ID          |                | no AWS credentials.*role
            AWS_REGION                 |                | No region.*AWS_REGION
            """)
    void aWrongSettingIsNamedInOneLine(String variable, String value, String message) throws Exception {
        server.environment.compute(variable, (name, old) -> value);

        assertRefusal(message);
        assertThat(backends.home.resolve("s3/data/airdok")).doesNotExist();
    }

    @Test
    void aMissingDatabaseIsNamed() throws Exception {
        server.environment.put(
                "SPRING_DATASOURCE_URL",
                server.url("absent") + "?password=" + server.environment.remove("SPRING_DATASOURCE_PASSWORD"));

        assertRefusal("\"absent\" does not exist.*CREATE DATABASE");
    }

    @Test
    void anotherKeyThanTheDatabasesIsRefused() throws Exception {
        Files.writeString(server.folder.resolve("key"), "0123456789abcdef".repeat(4));

        assertRefusal("encrypted with another key.*Put its own key back");
    }

    /** The port is held throughout, so nothing comes to listen beyond loopback, whatever the server decides. */
    @Test
    void beyondLoopbackItWantsTlsOrAProxyAndThenAFreePort() throws Exception {
        try (ServerSocket taken = new ServerSocket(server.port, 1, InetAddress.getLoopbackAddress())) {
            server.environment.put("SERVER_ADDRESS", "0.0.0.0");
            assertRefusal("in the clear.*server.ssl.certificate.*airdock.tls-proxy");

            server.environment.put("AIRDOCK_TLS_PROXY", "true");
            assertRefusal("Cannot listen on 0.0.0.0:" + taken.getLocalPort() + ".*in use.*server.port");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            airdock.tls-prxy: true              | no setting airdock.tls-prxy
            airdock.storage.endpont: hunter2    | no setting airdock.storage.endpont
            airdock.key: "hunter2               | not valid YAML near line 1
            """)
    void aSlipInTheFileIsNamed(String yaml, String message) throws Exception {
        Files.writeString(server.folder.resolve("my settings"), yaml);

        assertRefusal(message, "--config", "my settings");
    }

    @Test
    void servesTlsOnAnEmptyDatabaseAndIsReadyOnlyWhileThatAnswers() throws Exception {
        server.administer("create database empty");
        server.environment.put("SPRING_DATASOURCE_URL", server.url("empty"));
        Certificates.writePem(server.folder, "other");
        HttpClient client = Certificates.trusting(Certificates.writePem(server.folder, "own"));
        Files.writeString(server.folder.resolve("server.yaml"), """
                server.ssl: {certificate: own.crt, certificate-private-key: own.key}
                spring.datasource.hikari.connection-timeout: 1000""");
        server.environment.put("SERVER_SSL_CERTIFICATE_PRIVATE_KEY", "other.key");
        assertRefusal("The key is another certificate's", "--config=server.yaml");
        server.environment.remove("SERVER_SSL_CERTIFICATE_PRIVATE_KEY");

        server.start("--config=server.yaml");

        String url = "https://127.0.0.1:" + server.port;
        assertThat(status(client, url + "/api/v1/clusters")).isEqualTo(401);
        assertThat(status(client, server.api().url() + "/api/v1/clusters")).isEqualTo(400);
        assertThat(status(client, url + "/actuator/health/readiness")).isEqualTo(200);
        assertThat(status(client, "https://127.0.0.1:" + server.gateway))
                .as("The gateway, which has the same certificate and serves only clusters' names")
                .isEqualTo(421);
        server.administer(
                "alter database empty allow_connections false",
                "select pg_terminate_backend(pid) from pg_stat_activity where datname = 'empty'");
        await().atMost(Installation.PATIENCE).until(() -> status(client, url + "/actuator/health/readiness") == 503);
        assertThat(status(client, url + "/actuator/health/liveness")).isEqualTo(200);
        HttpRequest call = HttpRequest.newBuilder(URI.create(url + "/api/v1/clusters"))
                .header("Authorization", "Bearer " + server.api().token())
                .build();
        assertThat(client.send(call, HttpResponse.BodyHandlers.ofString()).body())
                .contains("503", "cannot reach its database");
        server.administer("alter database empty allow_connections true");
        await().atMost(Installation.PATIENCE).until(() -> status(client, url + "/actuator/health/readiness") == 200);
    }

    @Test
    void aSignalDropsReadinessAnswersPollsAndLetsRequestsEnd() throws Exception {
        server.environment.put("AIRDOCK_DRAIN", "3s");
        Process process = server.start();
        Api api = server.api();
        String local = """
                {"name": "a", "provider": "local", "nodeGroups": [{"name": "a", "instanceType": "local.small", "count": 1}]}""";
        assertThat(api.send("PUT", "/clusters/a", local.getBytes(UTF_8)).statusCode())
                .isEqualTo(400);
        try (Connection database = server.connect("postgres")) {
            String id = operationOfAnotherReplica(database);
            var poll = CompletableFuture.supplyAsync(
                    () -> api.get("/operations/" + id + "?wait=900"), task -> new Thread(task).start());
            database.setAutoCommit(false);
            database.createStatement().execute("lock api_token in share mode");
            var inFlight = CompletableFuture.supplyAsync(
                    () -> api.call("POST", "/tokens", "{\"name\": \"late\", \"role\": \"viewer\"}"),
                    task -> new Thread(task).start());
            await().pollInSameThread()
                    .atMost(Installation.PATIENCE)
                    .until(() -> database.createStatement()
                            .executeQuery("select from pg_locks where not granted")
                            .next());

            process.destroy();

            await().until(() -> status(Api.HTTP, api.url() + "/actuator/health/readiness") == 503);
            assertThat(api.list("/clusters")).isEmpty();
            assertThat(poll.get(1, TimeUnit.MINUTES).get("state").asString()).isEqualTo("RUNNING");
            database.commit();
            assertThat(inFlight.get().get("token").asString()).startsWith("adk_");
        }
        assertThat(process.waitFor()).isEqualTo(143);
        assertThat(server.output()).doesNotContain("WARN", "ERROR");
    }

    /** Their identity provider is a port on which nothing listens. */
    @Test
    void replicasBehindAProxyShareSessionsFailuresAndRevocations() throws Exception {
        String settings = """
                airdock:
                  tls-proxy: true
                  console-url: https://airdock.example.com
                  access.oidc: {issuer: "http://127.0.0.1:0", client-id: airdock, roles: [{group: data, role: analyst}]}""";
        try (Server other = new Server(backends, "postgres")) {
            Files.writeString(server.folder.resolve("server.yaml"), settings);
            Files.writeString(other.folder.resolve("server.yaml"), settings);
            server.start("--config=server.yaml");
            other.start("--config=server.yaml");
            Api api = server.api();
            ProxiedBrowser browser = new ProxiedBrowser();

            String link = api.call("POST", "/me/sign-in-links", "").get("url").asString();
            assertThat(link).startsWith("https://airdock.example.com/sign-in/link#");
            browser.submit(
                    server, other, "/sign-in/link", "secret=" + URI.create(link).getFragment());
            assertThat(browser.cookies.values())
                    .singleElement(InstanceOfAssertFactories.STRING)
                    .startsWith("__Host-")
                    .contains("Secure", "Path=/;")
                    .doesNotContain("Domain");
            assertThat(browser.get(server, "/audit").body()).contains("by=link from=" + ProxiedBrowser.ADDRESS);
            api.call("DELETE", "/users/admin/sessions", "");
            assertThat(browser.get(other, "/audit").headers().firstValue("Location"))
                    .hasValue("/sign-in?next=%2Faudit");

            String token = api.call("POST", "/tokens", "{\"name\": \"brief\", \"role\": \"viewer\"}")
                    .get("token")
                    .asString();
            Api elsewhere = new Api(other.api().url(), token);
            assertThat(elsewhere.list("/clusters")).isEmpty();
            api.call("DELETE", "/tokens/brief", "");
            assertThat(elsewhere.send("GET", "/clusters", new byte[0]).statusCode())
                    .isEqualTo(401);

            // A replica that counted for itself would allow five.
            assertThat(Stream.of(server, other, server, other, server, other, server, other, server, other)
                            .map(replica -> browser.submit(replica, replica, "/sign-in", "name=admin&password=guess")
                                    .statusCode()))
                    .containsOnly(401, 429);
            assertThat(browser.get(other, "/sign-in/oidc").headers().firstValue("Location"))
                    .hasValue("/sign-in?provider=away");
        }
    }

    private static String operationOfAnotherReplica(Connection database) throws Exception {
        ResultSet row = database.createStatement().executeQuery("""
                insert into operation (id, kind, cluster_id, cluster_name, request, requested_by, state, cancel_requested,
                                       version, steps, result, setbacks, created_at, changed_at, lease_until)
                values (gen_random_uuid(), 'backup', gen_random_uuid(), 'a', '{}', 'admin', 'RUNNING', false,
                        0, '[]', '{}', 0, now(), now(), 'infinity')
                returning id""");
        row.next();
        return row.getString(1);
    }

    private void assertRefusal(String message, String... arguments) throws Exception {
        assertThat(server.refusal(arguments))
                .startsWith("airdock: ")
                .containsPattern(message)
                .hasLineCount(1)
                .doesNotContain(
                        "hunter2",
                        backends.json("embedded.json").get("databasePassword").asString());
    }

    private static int status(HttpClient client, String url) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url)).build();
        return client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    }
}
