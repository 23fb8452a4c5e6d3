package dev.airdock.system.ec2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.dockerjava.api.model.PortBinding;
import dev.airdock.system.Installation;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** moto, an independent emulator of AWS, on loopback. */
record Moto(URI endpoint, Runnable stop) implements AutoCloseable {
    private static final String IMAGE = "motoserver/moto:5.1.22";
    private static final String NAMED = System.getenv("AIRDOCK_MOTO");
    private static final int CONTAINER_PORT = 5000;

    static Moto start() throws IOException {
        require();
        return usesDocker() ? container() : process(program().orElseThrow());
    }

    /** Without a moto to start, the test is skipped; in CI it fails. */
    static void require() {
        if (!usesDocker() && program().isEmpty()) {
            String advice =
                    "The EC2 tests need moto. Start Docker, put moto_server on the PATH or name it in AIRDOCK_MOTO.";
            assertThat(System.getenv("CI")).as(advice).isNotEqualTo("true");
            System.err.println("Skipped: " + advice);
            assumeTrue(false, advice);
        }
    }

    @Override
    public void close() {
        stop.run();
    }

    private static boolean usesDocker() {
        return NAMED == null && DockerClientFactory.instance().isDockerAvailable();
    }

    private static Optional<Path> program() {
        return NAMED != null
                ? Optional.of(Path.of(NAMED))
                : Stream.of(System.getenv("PATH").split(":"))
                        .map(folder -> Path.of(folder, "moto_server"))
                        .filter(Files::isExecutable)
                        .findFirst();
    }

    @SuppressWarnings("resource")
    private static Moto container() {
        GenericContainer<?> container = new GenericContainer<>(IMAGE)
                .withExposedPorts(CONTAINER_PORT)
                .withCreateContainerCmdModifier(create ->
                        create.getHostConfig().withPortBindings(PortBinding.parse("127.0.0.1::" + CONTAINER_PORT)));
        container.start();
        return new Moto(URI.create("http://127.0.0.1:" + container.getMappedPort(CONTAINER_PORT)), container::stop);
    }

    private static Moto process(Path program) throws IOException {
        int port = Installation.freePort();
        Path log = Installation.CHECKOUT.resolve("system-tests/target/moto-" + port + ".log");
        Process process = new ProcessBuilder(program.toString(), "-H", "127.0.0.1", "-p", "" + port)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        await().atMost(Installation.PATIENCE)
                .until(() -> !process.isAlive() || Files.readString(log).contains("Running on"));
        assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
        return new Moto(
                URI.create("http://127.0.0.1:" + port),
                () -> process.destroyForcibly().onExit().join());
    }
}
