package dev.airdock.server.simulation.world;

import dev.airdock.protocol.Assignment;
import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import dev.airdock.protocol.TaskResult;
import dev.airdock.protocol.ToAgent;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** A node's agent. Its assignment and its tasks' results are on disk, and outlast a reboot; a task under way does not. */
final class Agent {
    private final World world;
    private final Host host;
    private final Map<Service, Keeper> keepers = new EnumMap<>(Service.class);
    private final Map<UUID, Work> running = new LinkedHashMap<>();
    private final Map<UUID, TaskResult> results = new LinkedHashMap<>();
    private final Set<UUID> acknowledged = new HashSet<>();
    private Assignment assignment;
    private boolean finalBackupStands;

    final Uplink uplink;

    Agent(World world, Host host) {
        this.world = world;
        this.host = host;
        this.uplink = new Uplink(world, host);
        for (Service service : Service.values()) {
            keepers.put(service, new Keeper(world, host, service));
        }
    }

    Keeper keeper(Service service) {
        return keepers.get(service);
    }

    List<Program> programs() {
        return keepers.values().stream()
                .map(Keeper::program)
                .filter(Objects::nonNull)
                .toList();
    }

    int memoryInUseMiB() {
        return programs().stream()
                .mapToInt(program -> program.config.spec().memoryMiB())
                .sum();
    }

    boolean wasEverAssigned() {
        return assignment != null;
    }

    void tick() {
        keepers.values().forEach(Keeper::tick);
        for (UUID id : List.copyOf(running.keySet())) {
            TaskResult result = running.get(id).poll();
            if (result != null) {
                world.diary.note(host + " ends " + running.remove(id) + ": "
                        + (result instanceof TaskResult.Failed failed ? failed.reason() : "done"));
                results.put(id, result);
            }
        }
    }

    void hear(ToAgent message) {
        if (message instanceof ToAgent.Assign assign) {
            take(assign.assignment());
        } else if (message instanceof ToAgent.FinalBackup news) {
            finalBackupStands = news.stands();
            if (!finalBackupStands) {
                keeper(Service.ZEPPELIN).close(false);
            }
        } else if (message instanceof ToAgent.RunTask run
                && !running.containsKey(run.taskId())
                && !results.containsKey(run.taskId())
                && !acknowledged.contains(run.taskId())) {
            running.put(run.taskId(), Work.of(world, host, run.task()));
        }
    }

    void closeZeppelin() {
        keeper(Service.ZEPPELIN).close(finalBackupStands);
    }

    /** Each result is handed over once. */
    List<FromAgent.TaskFinished> takeResults() {
        List<FromAgent.TaskFinished> finished = new ArrayList<>();
        results.forEach((id, result) -> finished.add(new FromAgent.TaskFinished(id, result)));
        acknowledged.addAll(results.keySet());
        results.clear();
        return finished;
    }

    NodeReport report() {
        List<ServiceReport> services = new ArrayList<>();
        for (Keeper keeper : keepers.values()) {
            ServiceReport report = keeper.report();
            if (report != null) {
                services.add(report);
            }
        }
        return new NodeReport(
                new NodeReport.Host(1, "/node", "/jdk/bin/java", host.type.vcpus(), host.memoryMiB()),
                assignment == null ? 0 : assignment.generation(),
                services,
                List.of(),
                false,
                host.edits.isEmpty() ? null : Notebook.fingerprint(host));
    }

    /** The machine has gone off, with or without a word. */
    void die(boolean hangsUp) {
        keepers.values().forEach(Keeper::end);
        running.clear();
        uplink.drop(hangsUp);
    }

    private void take(Assignment next) {
        if (assignment == null || next.generation() > assignment.generation()) {
            assignment = next;
            keepers.values().forEach(keeper -> keeper.order(next));
            world.rules.tookOrders(host);
        }
    }
}
