package dev.airdock.system.faults;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import dev.airdock.system.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Too much input, for a server that has a small heap and ends if that runs out. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LimitsTest {
    private static final int MIB = 1 << 20;

    /** Their limits are gigabytes, and their bodies never in memory. */
    private static final String STREAMED = ".*/(imports|files/.*|data/.*/file|runtimes/.*/archive)(\\?.*)?";

    private final ExecutorService senders = Executors.newCachedThreadPool();
    private Installation airdock;
    private Server server;
    private Process process;
    private Api api;

    @BeforeAll
    void startWithASmallHeap() throws Exception {
        airdock = new Installation();
        airdock.up();
        airdock.api().succeeded(airdock.api().call("PUT", "/clusters/tight", """
                {"name": "tight", "provider": "local", "nodeGroups": [
                  {"name": "main", "instanceType": "local.small", "count": 1, "services": ["spark", "zeppelin"]}]}"""));
        Linux.signal("KILL", airdock.controlPlanePid());
        server = new Server(airdock, "postgres");
        server.takeAgentsAt(airdock.json("embedded.json").at("/ports/agents").asInt());
        // Unlike JDK_JAVA_OPTIONS, it is read after the launcher's own options.
        server.environment.put("_JAVA_OPTIONS", "-Xmx320m");
        process = server.start();
        api = server.api();
    }

    @AfterEach
    void itStillServes() throws IOException {
        assertThat(process.isAlive()).as(server.output()).isTrue();
        assertThat(api.evaluate("tight", "%md alive")).contains("alive");
    }

    @AfterAll
    void stop() throws Exception {
        senders.shutdownNow();
        server.close();
        airdock.close();
    }

    @Test
    void everyRouteRefusesAHugeBodyBeforeItIsSent() throws IOException {
        assertThat(routesWithBodies()).hasSizeGreaterThan(60).allSatisfy(route -> {
            try (Socket socket = begin(route, "Content-Length: " + (1L << 40))) {
                assertThat(status(socket)).as(route).isEqualTo(413);
            }
        });
    }

    @Test
    void everyRouteThatHoldsItsBodyRefusesAnEndlessOne() throws IOException {
        byte[] chunk = ("10000\r\n" + " ".repeat(0x10000) + "\r\n").getBytes(US_ASCII);

        assertThat(routesWithBodies())
                .filteredOn(route -> !route.matches(STREAMED))
                .allSatisfy(route -> {
                    try (Socket socket = begin(route, "Transfer-Encoding: chunked")) {
                        OutputStream out = socket.getOutputStream();
                        var unused = senders.submit(() -> {
                            while (true) {
                                out.write(chunk);
                            }
                        });
                        assertThat(status(socket)).as(route).isEqualTo(413);
                    }
                });
    }

    @Test
    void moreLargeNotesAtOnceThanTheHeapHoldsTakeTurns() {
        byte[] cutOff = ("{\"paragraphs\": [{\"text\": \"" + "x".repeat(31 * MIB)).getBytes(US_ASCII);

        List<CompletableFuture<Integer>> replies = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> api.send("POST", "/clusters/tight/notes?path=/large", cutOff)
                                .statusCode(),
                        senders))
                .limit(16)
                .toList();

        assertThat(replies).map(CompletableFuture::join).containsOnly(400);
    }

    @Test
    void aLongAddressAndALongHeaderAreRefused() throws IOException {
        try (Socket address = begin("GET /api/v1/clusters?x=" + "x".repeat(20_000), "Accept: */*");
                Socket header = begin("GET /api/v1/clusters", "X-Long: " + "x".repeat(20_000))) {
            assertThat(List.of(status(address), status(header))).containsOnly(400);
        }
    }

    private List<String> routesWithBodies() {
        HttpRequest request = HttpRequest.newBuilder(URI.create(api.url() + "/api/openapi.json"))
                .build();
        JsonNode paths = JsonMapper.shared()
                .readTree(Api.HTTP
                        .sendAsync(request, HttpResponse.BodyHandlers.ofString())
                        .join()
                        .body())
                .get("paths");
        List<String> routes = new ArrayList<>();
        for (Map.Entry<String, JsonNode> path : paths.properties()) {
            String filled = path.getKey()
                    .replaceFirst("/(clusters|data)/\\{\\w+}", "/$1/tight")
                    .replaceFirst("/runtimes/\\{\\w+}", "/runtimes/pyspark")
                    .replaceAll("\\{\\w+}", "a.jar");
            path.getValue().propertyNames().stream()
                    .filter(method -> !method.equals("get"))
                    .forEach(method -> routes.add(
                            method.toUpperCase(Locale.ROOT) + " " + filled + "?path=a&sha512=" + "0".repeat(128)));
        }
        return routes;
    }

    private Socket begin(String route, String header) throws IOException {
        Socket socket = new Socket("127.0.0.1", URI.create(api.url()).getPort());
        socket.setSoTimeout((int) Installation.PATIENCE.toMillis() / 6);
        socket.getOutputStream()
                .write(String.join(
                                "\r\n",
                                route + " HTTP/1.1",
                                "Host: 127.0.0.1",
                                "Authorization: Bearer " + api.token(),
                                "Content-Type: application/json",
                                header,
                                "\r\n")
                        .getBytes(US_ASCII));
        return socket;
    }

    private static int status(Socket socket) throws IOException {
        String line = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII)).readLine();
        return Integer.parseInt(line.split(" ")[1]);
    }
}
