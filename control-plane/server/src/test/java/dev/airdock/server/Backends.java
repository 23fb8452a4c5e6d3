package dev.airdock.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.processes.ProcessFamily;
import dev.airdock.protocol.Secret;
import dev.airdock.server.vault.Digest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** One PostgreSQL and one S3 server for all of this module's tests. They end with the JVM. */
final class Backends {
    private static final Path DIST = Path.of(System.getProperty("airdock.dist"));
    private static final String PASSWORD = Secret.generate().reveal();

    private final Path folder = Files.createTempDirectory("airdock-server-test").toRealPath();
    private final ProcessFamily processes = new ProcessFamily(folder);
    private final Map<String, Object> settings = new HashMap<>();

    Backends() throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        startS3();
        settings.put("spring.datasource.url", dockerAnswers() ? startContainer() : startPostgres());
        settings.put("spring.datasource.username", "airdock");
        settings.put("spring.datasource.password", PASSWORD);
        settings.put("airdock.key", Secret.generate().reveal());
        settings.put("airdock.gateway.port", freePort());
        int agents = freePort();
        settings.put("airdock.agents.port", agents);
        settings.put("airdock.agents.urls", "wss://127.0.0.1:" + agents);
        Path runtimes = Files.createDirectory(folder.resolve("runtimes"));
        for (String name : List.of("cassandra", "zeppelin-headless")) {
            Files.writeString(runtimes.resolve(name + ".tar"), "an archive");
            Files.writeString(runtimes.resolve(name + ".version"), name.equals("cassandra") ? "5.0.9" : "0.10.0");
            Files.writeString(runtimes.resolve(name + ".tar.sha256"), Digest.of("an archive".getBytes(UTF_8)));
        }
        settings.putAll(OpenIdProvider.SHARED.settings());
        // Nothing listens on port 0, so a test has only the repositories that it names.
        settings.put("airdock.libraries.maven-repository", "http://127.0.0.1:0");
        settings.put("airdock.libraries.python-index", "http://127.0.0.1:0");
        // No test may reach Apache.
        settings.put("airdock.runtimes.mirrors", Mirror.SHARED.url("old") + "," + Mirror.SHARED.url("mirror"));
        settings.put("airdock.runtimes.checksums", Mirror.SHARED.url("apache"));
        settings.put(
                "airdock.runtimes.scratch",
                Files.createDirectory(folder.resolve("scratch")).toString());
        Files.writeString(Files.createDirectories(folder.resolve("lib/agent")).resolve("agent.jar"), "the agent");
        settings.put("airdock.runtimes.directory", runtimes.toString());
    }

    Map<String, Object> settings() {
        return settings;
    }

    private static boolean dockerAnswers() {
        return DockerClientFactory.instance().isDockerAvailable();
    }

    private static String startContainer() {
        PostgreSQLContainer postgres = new PostgreSQLContainer("postgres:18-alpine")
                .withUsername("airdock")
                .withPassword(PASSWORD);
        postgres.start();
        return postgres.getJdbcUrl();
    }

    private String startPostgres() throws IOException, InterruptedException {
        String data = folder.resolve("postgres").toString();
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        int status = postgres(
                        "initdb",
                        "-D",
                        data,
                        "-U",
                        "airdock",
                        "--pwfile=" + password,
                        "-A",
                        "scram-sha-256",
                        "-E",
                        "UTF8",
                        "--locale=C",
                        "--no-sync")
                .waitFor();
        assertThat(status).as(Files.readString(folder.resolve("log"))).isZero();
        int port = freePort();
        postgres("postgres", "-D", data, "-h", "127.0.0.1", "-p", "" + port, "-k", "", "-F");
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    /** PostgreSQL refuses root, which a user namespace hides. */
    private Process postgres(String program, String... arguments) throws IOException {
        boolean root = Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
        List<String> command = new ArrayList<>(root ? List.of("unshare", "--user") : List.of());
        command.add(DIST.resolve("postgres/" + System.getProperty("os.arch") + "/bin")
                .resolve(program)
                .toString());
        command.addAll(List.of(arguments));
        return start(command);
    }

    private void startS3() throws IOException {
        String endpoint = "http://127.0.0.1:" + freePort();
        Files.createDirectory(folder.resolve("s3"));
        Files.write(
                folder.resolve("s3.properties"),
                List.of(
                        "s3proxy.endpoint=" + endpoint,
                        "s3proxy.authorization=aws-v4",
                        "s3proxy.identity=airdock",
                        "s3proxy.credential=" + PASSWORD,
                        "jclouds.provider=filesystem",
                        "jclouds.filesystem.basedir=" + folder.resolve("s3")));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        start(List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                DIST + "/lib/s3/*",
                "org.gaul.s3proxy.Main",
                "--properties",
                "s3.properties"));
        settings.putAll(Map.of(
                "airdock.storage.endpoint", endpoint,
                "airdock.storage.region", "us-east-1",
                "airdock.storage.bucket", "airdock",
                "airdock.data.bucket", "airdock-data",
                "airdock.storage.access-key", "airdock",
                "airdock.storage.secret-key", PASSWORD));
    }

    private Process start(List<String> command) throws IOException {
        return processes.start(new ProcessBuilder(command).directory(folder.toFile()), folder.resolve("log"));
    }

    private void stop() {
        try {
            processes.stop(Duration.ofSeconds(3));
            org.springframework.util.FileSystemUtils.deleteRecursively(folder);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
