package dev.airdock.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A home, driven through {@code ./airdock} as a user would. Closing it stops all that it started. */
public final class Installation implements AutoCloseable {
    public static final Path CHECKOUT = Path.of(System.getProperty("airdock.checkout"));
    public static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final String PYSPARK = System.getenv("AIRDOCK_PYSPARK");
    private static final String ZEPPELIN = System.getenv("AIRDOCK_ZEPPELIN");
    private static final String SHAKEN = System.getProperty("airdock.shaken");

    /** Nothing can listen on port 0. A test that wants EC2 puts an emulator's endpoint in {@link #environment}. */
    private static final Map<String, String> NO_OUTSIDE = Map.of(
            "AWS_ENDPOINT_URL", "http://127.0.0.1:0",
            "AIRDOCK_RUNTIMES_MIRRORS", "http://127.0.0.1:0",
            "AIRDOCK_RUNTIMES_CHECKSUMS", "http://127.0.0.1:0",
            "AIRDOCK_LIBRARIES_MAVEN_REPOSITORY", "http://127.0.0.1:0",
            "AIRDOCK_LIBRARIES_PYTHON_INDEX", "http://127.0.0.1:0",
            "AWS_EC2_METADATA_DISABLED", "true",
            "AWS_ACCESS_KEY_ID", "testing",
            "AWS_SECRET_ACCESS_KEY", "testing",
            "AWS_CONFIG_FILE", "/dev/null",
            "AWS_SHARED_CREDENTIALS_FILE", "/dev/null");

    public record Output(int status, String out, String err) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(out);
        }
    }

    /** With a space in it, as users' folders have. */
    public final Path home = Files.createTempDirectory("airdock test").toRealPath();

    public final Map<String, String> environment = new HashMap<>();
    public final int port = freePort();

    private final Thread onExit = new Thread(() -> run("down"));

    private final Path launcher;

    public Installation() throws IOException {
        this(CHECKOUT.resolve("airdock"));
    }

    Installation(Path launcher) throws IOException {
        this.launcher = launcher;
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** A new home gets the full Zeppelin, if AIRDOCK_ZEPPELIN names its archive. */
    public Output up(String... options) {
        if (ZEPPELIN != null && Files.notExists(home.resolve("client.json"))) {
            succeed("up", "--port", "" + port);
            install("zeppelin", ZEPPELIN);
        }
        return succeed(Stream.concat(Stream.of("up", "--port", "" + port), Stream.of(options))
                .toArray(String[]::new));
    }

    public Output succeed(String... arguments) {
        Output output = run(arguments);
        assertThat(output.status())
                .as(() -> "airdock " + String.join(" ", arguments) + "\n" + output + "\n" + serverLog())
                .isZero();
        return output;
    }

    public Output run(String... arguments) {
        try {
            Path out = Files.createTempFile("airdock", ".out");
            Path err = Files.createTempFile("airdock", ".err");
            ProcessBuilder builder = new ProcessBuilder(launcher.toString());
            builder.command().addAll(List.of(arguments));
            Process process = surround(builder)
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            process.getOutputStream().close();
            if (!process.waitFor(6, TimeUnit.MINUTES)) {
                process.destroyForcibly().waitFor();
            }
            Output output = new Output(process.exitValue(), Files.readString(out), Files.readString(err));
            Files.delete(out);
            Files.delete(err);
            return output;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Gives a process this installation's environment, and no way out of the machine. */
    public ProcessBuilder surround(ProcessBuilder builder) {
        builder.environment().keySet().removeIf(name -> name.matches("(AIRDOCK|AWS)_.*"));
        builder.environment().putAll(NO_OUTSIDE);
        builder.environment().putAll(environment);
        if (SHAKEN != null) {
            builder.environment().put("AIRDOCK_SHAKEN", SHAKEN);
        }
        builder.environment().put("AIRDOCK_HOME", home.toString());
        return builder;
    }

    /** Returns once it answers, where {@link #up} would wait for the clusters too. */
    public void startControlPlane() throws IOException, InterruptedException {
        long dead = controlPlanePid();
        Process up = surround(new ProcessBuilder(launcher.toString(), "up"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            await().atMost(PATIENCE)
                    .ignoreExceptions()
                    .until(() ->
                            controlPlanePid() != dead && api().get("/clusters").has("items"));
        } finally {
            up.destroyForcibly().waitFor();
        }
    }

    /** As a user would, from the archive that AIRDOCK_PYSPARK names, if it names one. */
    public void installPySpark() {
        if (PYSPARK != null) {
            install("pyspark", PYSPARK);
        }
    }

    private void install(String runtime, String archive) {
        try {
            byte[] sha512 = MessageDigest.getInstance("SHA-512").digest(Files.readAllBytes(Path.of(archive)));
            succeed(
                    "runtimes",
                    "install",
                    runtime,
                    "--file",
                    archive,
                    "--sha512",
                    HexFormat.of().formatHex(sha512));
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static boolean isHeadless() {
        return ZEPPELIN == null;
    }

    public static void assumePySpark() {
        assumeTrue(PYSPARK != null || System.getenv("CI") != null, "AIRDOCK_PYSPARK names no archive of Spark");
    }

    public Api api() {
        return new Api(
                "http://127.0.0.1:" + port, json("client.json").get("token").asString());
    }

    public JsonNode json(String file) {
        return JsonMapper.shared().readTree(home.resolve(file));
    }

    public long controlPlanePid() throws IOException {
        return Long.parseLong(
                Files.readString(home.resolve("control-plane.pid")).strip());
    }

    /** Everything that the installation has started, known by the home in its environment. */
    public List<ProcessHandle> processes() {
        return Linux.withEnvironment("AIRDOCK_OWNER=" + home + "/");
    }

    /** Those of one of the home's own servers: {@code postgres} or {@code s3}. */
    public List<ProcessHandle> processesIn(String folder) {
        return Linux.withEnvironment("AIRDOCK_OWNER=" + home.resolve(folder));
    }

    /** The agent of the node that the API shows so, the shell that keeps it, every engine and all their children. */
    public List<ProcessHandle> processesOf(JsonNode node) {
        Path agent =
                Path.of(ownerOf(ProcessHandle.of(node.get("agentPid").asLong()).orElseThrow()));
        return Linux.withEnvironment("AIRDOCK_OWNER=" + agent.getParent() + "/");
    }

    public List<Path> files(Predicate<Path> which) throws IOException {
        try (Stream<Path> tree = Files.walk(home)) {
            return tree.filter(which).filter(Files::isRegularFile).toList();
        } catch (UncheckedIOException anEngineRemovedAFile) {
            return files(which);
        }
    }

    @Override
    public void close() throws IOException, InterruptedException {
        succeed("down");
        Runtime.getRuntime().removeShutdownHook(onExit);
        assertThat(processes()).isEmpty();
        new ProcessBuilder("rm", "-rf", home.toString()).start().waitFor();
    }

    private static String ownerOf(ProcessHandle process) {
        return Stream.of(Linux.read(process, "environ").split("\0"))
                .filter(variable -> variable.startsWith("AIRDOCK_OWNER="))
                .map(variable -> variable.substring("AIRDOCK_OWNER=".length()))
                .findFirst()
                .orElse("");
    }

    private String serverLog() {
        try (Stream<String> lines = Files.lines(home.resolve("logs/control-plane.log"))) {
            return lines.filter(line -> !line.startsWith("\t")).collect(Collectors.joining("\n"));
        } catch (IOException e) {
            return e.toString();
        }
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
