package dev.airdock.local;

import dev.airdock.core.machines.AgentProgram;
import dev.airdock.core.machines.Machine;
import dev.airdock.processes.PrivateFile;
import dev.airdock.processes.ProcessFamily;
import dev.airdock.processes.Tree;
import dev.airdock.protocol.AgentConfig;
import dev.airdock.protocol.NodeLayout;
import dev.airdock.protocol.Wire;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node's folder, which is its disk, and the processes that belong to it. */
final class LocalMachine {
    /** Stands in for systemd: starts the agent again whenever it ends, for as long as its node exists. */
    private static final String KEEPER = "while [ -e agent.json ]; do \"$@\"; sleep 1; done";

    private static final Duration AGENT_GRACE = Duration.ofSeconds(5);
    private static final Duration ENGINE_GRACE = Duration.ofSeconds(30);

    private final Path root;
    private final NodeLayout layout;
    private final Path hardwareFile;
    private final ProcessFamily agent;
    private final ProcessFamily everything;

    /** A process that showed it to be on. Asking that again spares reading every process's environment. */
    private volatile @Nullable ProcessHandle witness;

    LocalMachine(Path root) {
        this.root = root;
        this.layout = new NodeLayout(root.toString());
        this.hardwareFile = root.resolve("machine.json");
        this.agent = new ProcessFamily(Path.of(layout.agent()));
        this.everything = new ProcessFamily(root);
    }

    /** Empty if the machine does not exist. */
    Optional<Hardware> hardware() {
        try {
            return Optional.of(Wire.read(Files.readString(hardwareFile), Hardware.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Machine.Power power() {
        ProcessHandle last = witness;
        if (last == null || !agent.includes(last)) {
            last = agent.members().stream().findFirst().orElse(null);
            witness = last;
        }
        if (last != null) {
            return Machine.Power.ON;
        }
        return everything.members().isEmpty() ? Machine.Power.OFF : Machine.Power.HALF_OFF;
    }

    void build(Hardware hardware) throws IOException {
        Files.createDirectories(Path.of(layout.agent()));
        Files.createDirectories(Path.of(layout.logs()));
        PrivateFile.write(hardwareFile, Wire.write(hardware));
    }

    void boot(AgentConfig config, Path agentLibraries) throws IOException {
        PrivateFile.write(Path.of(layout.agentConfig()), Wire.write(config));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of("sh", "-c", KEEPER, "airdock-keeper"));
        command.addAll(new AgentProgram(java, agentLibraries.toString(), root.toString()).run());
        agent.start(
                new ProcessBuilder(command).directory(new File(layout.agent())), Path.of(layout.logs(), "agent.log"));
    }

    void shutDown() {
        stop(AGENT_GRACE, ENGINE_GRACE);
    }

    /** The machine's record goes last, so that a destroy that was cut short is found and finished. */
    void destroy() {
        stop(Duration.ZERO, Duration.ZERO);
        if (!Files.exists(root)) {
            return;
        }
        try (Stream<Path> parts = Files.list(root)) {
            for (Path part : parts.filter(path -> !path.equals(hardwareFile)).toList()) {
                Tree.delete(part);
            }
            Tree.delete(root);
        } catch (IOException e) {
            throw new UncheckedIOException("A local machine's folder could not be removed: " + e, e);
        }
    }

    /** The agent goes first, or it would start the engines again. */
    private void stop(Duration agentGrace, Duration engineGrace) {
        try {
            agent.stop(agentGrace);
            everything.stop(engineGrace);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while stopping " + root, e);
        }
    }
}
