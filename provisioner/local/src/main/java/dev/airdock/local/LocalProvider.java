package dev.airdock.local;

import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.machines.Machine;
import dev.airdock.core.machines.MachineProvider;
import dev.airdock.core.machines.MachineRequest;
import dev.airdock.core.sizing.NodePlan;
import dev.airdock.core.spec.Provider;
import dev.airdock.protocol.AgentConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each node as a folder and the processes that belong to it. It isolates nothing. */
public final class LocalProvider implements MachineProvider {
    private final Path directory;
    private final Path agentLibraries;
    private final @Nullable PreparedRuntimes prepared;
    private final HostMemory memory;

    /** By folder, since each remembers how to tell its power quickly. */
    private final Map<Path, LocalMachine> machines = new ConcurrentHashMap<>();

    /**
     * Keeps its machines under the directory.
     *
     * @param prepared the folder in which the build has unpacked the runtimes, if it has
     * @param memoryCapMiB the most that all its nodes together may be given, if less than the host could hold
     */
    public LocalProvider(Path directory, Path agentLibraries, @Nullable Path prepared, @Nullable Integer memoryCapMiB)
            throws IOException {
        Files.createDirectories(directory.resolve("nodes"));
        this.directory = directory.toRealPath();
        this.agentLibraries = agentLibraries.toAbsolutePath();
        this.prepared = prepared == null ? null : new PreparedRuntimes(prepared);
        this.memory = new HostMemory(memoryCapMiB);
    }

    @Override
    public Provider provider() {
        return Provider.LOCAL;
    }

    @Override
    public void admit(List<NodePlan> nodes) {
        long wanted = nodes.stream().mapToLong(NodePlan::memoryMiB).sum();
        memory.requireUnpromised(wanted, promisedMiB());
        memory.requireFree(wanted);
    }

    @Override
    public Map<UUID, Machine> find(Cluster cluster) {
        Map<UUID, Machine> found = new HashMap<>();
        for (Node node : cluster.allNodes()) {
            UUID id = node.id();
            LocalMachine machine = machine(id);
            machine.hardware()
                    .ifPresent(hardware -> found.put(
                            id, new Machine(hardware.address(), hardware.jmxPort(), hardware.type(), machine.power())));
        }
        return found;
    }

    /** One at a time, across replicas too, so that no two machines are given the same address or memory. */
    @Override
    public synchronized void powerOn(Cluster cluster, MachineRequest request) {
        try (FileChannel lock =
                FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            LocalMachine machine = machine(request.nodeId());
            if (machine.power() == Machine.Power.ON) {
                return;
            }
            int memoryMiB = request.type().memoryMiB();
            memory.requireUnpromised(memoryMiB, promisedMiB());
            if (machine.hardware().isEmpty()) {
                machine.build(Hardware.pick(request.type(), hardwareOf(any -> true)));
            }
            Path runtimes = directory.resolve("runtimes");
            if (prepared != null) {
                prepared.linkInto(runtimes);
            }
            MachineRequest.Enrolment enrolment = request.enrolment();
            machine.boot(
                    new AgentConfig(
                            request.nodeId(),
                            enrolment.controlPlanes(),
                            enrolment.authorityFingerprint(),
                            enrolment.token(),
                            runtimes.toString(),
                            new AgentConfig.Share(request.type().vcpus(), memoryMiB),
                            false),
                    agentLibraries);
        } catch (IOException e) {
            throw new UncheckedIOException("A local machine could not be started: " + e, e);
        }
    }

    @Override
    public void powerOff(Cluster cluster, UUID nodeId) {
        machine(nodeId).shutDown();
    }

    @Override
    public void resize(Cluster cluster, UUID nodeId, InstanceType type) {
        LocalMachine machine = machine(nodeId);
        try {
            machine.build(machine.hardware().orElseThrow().as(type));
        } catch (IOException e) {
            throw new UncheckedIOException("A local machine could not be resized: " + e, e);
        }
    }

    @Override
    public void destroy(Cluster cluster, UUID nodeId) {
        machine(nodeId).destroy();
        machines.remove(root(nodeId));
    }

    private long promisedMiB() {
        return hardwareOf(machine -> machine.power() == Machine.Power.ON).stream()
                .mapToLong(Hardware::memoryMiB)
                .sum();
    }

    private List<Hardware> hardwareOf(Predicate<LocalMachine> which) {
        try (Stream<Path> roots = Files.list(directory.resolve("nodes"))) {
            return roots.map(this::machineAt)
                    .filter(which)
                    .flatMap(machine -> machine.hardware().stream())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private LocalMachine machine(UUID nodeId) {
        return machineAt(root(nodeId));
    }

    private LocalMachine machineAt(Path root) {
        return Files.exists(root) ? machines.computeIfAbsent(root, LocalMachine::new) : new LocalMachine(root);
    }

    private Path root(UUID nodeId) {
        return directory.resolve("nodes").resolve(nodeId.toString());
    }
}
