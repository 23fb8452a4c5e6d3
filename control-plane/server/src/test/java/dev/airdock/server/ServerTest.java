package dev.airdock.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.Wire;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The real control plane on real PostgreSQL and S3, shared by every test that extends this. Only machines are fake. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "airdock.access.admin-token=" + ServerTest.ADMIN,
            "airdock.backups.look-every=300ms",
            "airdock.healing.look-every=1h",
            "airdock.elastic.look-every=1d",
            "airdock.runner.lease=2s",
            "airdock.runner.first-retry=5ms"
        })
@Import({FakeProvider.class, Scripted.class, SettledClusters.class})
public abstract class ServerTest {
    public static final String ADMIN = "adk_admin-of-the-tests";
    public static final String PASSWORD = "plum kettle orbit 42";

    public record Reply(int status, java.net.http.HttpHeaders headers, String text) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(text);
        }

        /** Where a redirect leads, or null. */
        public String location() {
            return headers.firstValue("Location").orElse(null);
        }

        public String at(String pointer) {
            return json().at(pointer).asString();
        }
    }

    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static Backends backends;

    @Autowired
    protected FakeProvider provider;

    @Autowired
    protected JdbcClient jdbc;

    @LocalServerPort
    private int port;

    @DynamicPropertySource
    static void backends(DynamicPropertyRegistry registry) throws Exception {
        if (backends == null) {
            backends = new Backends();
        }
        backends.settings().forEach((name, value) -> registry.add(name, () -> value));
    }

    /** Stores figures for the first nodes of a cluster, and leaves it to the test whether they are in reach. */
    protected void storeFigures(String cluster, int nodes, HostFigures figures) {
        jdbc.sql("""
                        insert into heartbeat
                        select node.id, 'epoch', ? from node join cluster on cluster.id = cluster_id where name = ? and position < ?
                        on conflict (node_id) do update set figures = excluded.figures""").params(Wire.write(figures), cluster, nodes).update();
    }

    protected void storeFigures(String cluster, HostFigures figures) {
        storeFigures(cluster, Integer.MAX_VALUE, figures);
    }

    protected static String unique(String prefix) {
        return prefix + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    protected static String spec(String name, int count) {
        return "name: " + name + "\nprovider: local\nnodeGroups:\n- {name: main, instanceType: local.small, count: "
                + count + "}\n";
    }

    protected Reply api(String method, String path, String body, String... headers) {
        return as(ADMIN, method, "/api/v1" + path, body, headers);
    }

    protected Reply as(String token, String method, String path, String body, String... headers) {
        return as(token, method, path, body.getBytes(UTF_8), headers);
    }

    protected Reply as(String token, String method, String path, byte[] body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url() + path))
                .method(method, BodyPublishers.ofByteArray(body))
                .header("Content-Type", "application/json");
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), response.headers(), response.body());
    }

    protected Reply ended(Object operationId) {
        return api("GET", "/operations/" + operationId + "?wait=30", "");
    }

    /** One who has not signed in. */
    protected Browser browser() {
        return new Browser(url());
    }

    protected String url() {
        return "http://127.0.0.1:" + port;
    }

    /** Signed in as a new user of that role: on those clusters, or with none named, on all. */
    protected Browser signedIn(String role, String... clusters) {
        return signedInAs(unique(role), role, clusters);
    }

    /** The new user's password is {@link #PASSWORD}. */
    protected Browser signedInAs(String name, String role, String... clusters) {
        Browser browser = browser();
        String link = api("POST", "/users", grant(name, role, clusters)).at("/link/url");
        assertThat(browser.follow(link, "password", PASSWORD, "again", PASSWORD).status())
                .isEqualTo(302);
        return browser;
    }

    /** The body that asks for a user or a token. */
    protected static String grant(String name, String role, String... clusters) {
        var body = JsonMapper.shared().createObjectNode().put("name", name).put("role", role);
        return (clusters.length == 0 ? body : body.putPOJO("clusters", clusters)).toString();
    }

    protected String token(String role, String... clusters) {
        return api("POST", "/tokens", grant(unique(role), role, clusters)).at("/token");
    }
}
