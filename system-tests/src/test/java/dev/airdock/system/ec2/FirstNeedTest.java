package dev.airdock.system.ec2;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The first EC2 cluster brings Apache's runtimes, here from a mirror on loopback. */
class FirstNeedTest {

    @TempDir
    Path mirror;

    @BeforeAll
    static void needMoto() {
        Moto.require();
    }

    @Test
    void nothingIsLaunchedUntilBothRuntimesAreInstalled() throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", this::serve);
        server.start();
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        try (Emulator emulator = new Emulator();
                FakeAgents agents = new FakeAgents(emulator.account);
                Installation installation = emulator.installation()) {
            agents.booting = true;
            installation.environment.putAll(Map.of(
                    "AIRDOCK_RUNTIMES_HEADLESS_ON_EC2", "false",
                    "AIRDOCK_RUNTIMES_MIRRORS", url,
                    "AIRDOCK_RUNTIMES_CHECKSUMS", url,
                    "AIRDOCK_RUNTIMES_ZEPPELIN_ARCHIVE", "zeppelin-0.12.2.tgz",
                    "AIRDOCK_RUNTIMES_PYSPARK_ARCHIVE", "spark-3.5.8.tgz"));
            installation.up();
            Api api = installation.api();
            String spec = OnEmulator.json(Map.of(
                    "name",
                    "first",
                    "provider",
                    "ec2",
                    "region",
                    Account.REGION,
                    "subnets",
                    emulator.account.subnets,
                    "nodeGroups",
                    List.of(OnEmulator.ONE)));
            Set<String> before = emulator.account.snapshot();
            publish(
                    "zeppelin-0.12.2",
                    "lib/zeppelin-server-0.12.2.jar",
                    "zeppelin-web-0.12.2.war",
                    "zeppelin-web-angular-0.12.2.war",
                    "interpreter/zeppelin-interpreter-shaded-0.12.2.jar",
                    "interpreter/spark/scala-2.12/scala.jar");

            JsonNode failed = api.ended(api.call("PUT", "/clusters/first", spec));

            assertThat(failed.path("error").asString("")).contains("no checksum at " + url + "/spark-3.5.8.tgz.sha512");
            assertThat(emulator.account.everLaunched()).isEmpty();
            assertThat(emulator.account.snapshot()).isEqualTo(before);

            publish("spark-3.5.8", "python/pyspark/__init__.py", "python/lib/py4j-0.10.9.7-src.zip");
            JsonNode created = api.succeeded(api.call("PUT", "/clusters/first", spec));

            assertThat(created.get("steps")
                            .valueStream()
                            .map(step -> step.get("name").asString()))
                    .contains("install pyspark")
                    .doesNotContain("install zeppelin");
            assertThat(emulator.account.instances()).hasSize(1);
            assertThat(installation.succeed("runtimes", "list").out())
                    .containsPattern("zeppelin +INSTALLED .* 0.12.2")
                    .containsPattern("pyspark +INSTALLED .* 3.5.8");
        } finally {
            server.stop(0);
        }
    }

    private void publish(String release, String... files) throws IOException, InterruptedException {
        for (String name : files) {
            Path file = mirror.resolve(release).resolve(name);
            Files.createDirectories(file.getParent());
            Files.writeString(file, name);
        }
        Process packing = new ProcessBuilder(
                        "sh", "-c", "tar czf $0.tgz $0 && sha512sum $0.tgz > $0.tgz.sha512", release)
                .directory(mirror.toFile())
                .start();
        assertThat(packing.waitFor()).isZero();
    }

    private void serve(HttpExchange exchange) throws IOException {
        Path file = mirror.resolve(exchange.getRequestURI().getPath().substring(1));
        try (exchange) {
            if (Files.exists(file)) {
                exchange.sendResponseHeaders(200, Files.size(file));
                Files.copy(file, exchange.getResponseBody());
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        }
    }
}
