package dev.airdock.system.faults;

import static org.awaitility.Awaitility.await;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** A further control plane of a home: the same database, bucket and key, on ports of its own. */
final class Replica implements AutoCloseable {
    final int port = Installation.freePort();
    final int agentsPort = Installation.freePort();
    final int gatewayPort = Installation.freePort();

    private final Installation airdock;
    private Process process;

    Replica(Installation airdock) throws IOException {
        this.airdock = airdock;
    }

    /** Agents and browsers are told the home's own ports. */
    void start(Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-cp",
                System.getProperty("airdock.dist") + "/lib/server/*",
                "dev.airdock.server.AirdockServer",
                "--spring.config.additional-location=file:server.yaml",
                "--server.port=" + port,
                "--airdock.agents.port=" + agentsPort,
                "--airdock.gateway.port=" + gatewayPort,
                "--airdock.console-url=http://127.0.0.1:" + airdock.port);
        airdock.surround(builder).environment().putAll(environment);
        process = builder.directory(airdock.home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
                .start();
    }

    void awaitReady() {
        await().atMost(Installation.PATIENCE).until(this::isReady);
    }

    boolean isReady() {
        HttpRequest probe = HttpRequest.newBuilder(URI.create(api().url() + "/actuator/health/readiness"))
                .timeout(Duration.ofSeconds(2))
                .build();
        return Api.HTTP
                .sendAsync(probe, HttpResponse.BodyHandlers.discarding())
                .handle((reply, failure) -> reply != null && reply.statusCode() == 200)
                .join();
    }

    /** Past the balancer. */
    Api api() {
        return new Api("http://127.0.0.1:" + port, airdock.api().token());
    }

    long pid() {
        return process.pid();
    }

    Path log() {
        return airdock.home.resolve("logs/replica-" + port + ".log");
    }

    /** It may be started again. */
    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }
}
