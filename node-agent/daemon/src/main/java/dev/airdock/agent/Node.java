package dev.airdock.agent;

import static java.util.Objects.requireNonNull;

import dev.airdock.agent.backups.BackupTask;
import dev.airdock.agent.backups.Closure;
import dev.airdock.agent.backups.NotebookWatch;
import dev.airdock.agent.cassandra.RingTasks;
import dev.airdock.agent.drivers.DriverKeeper;
import dev.airdock.agent.drivers.Workshop;
import dev.airdock.agent.evidence.Courier;
import dev.airdock.agent.homes.ChildJvm;
import dev.airdock.agent.homes.Home;
import dev.airdock.agent.host.HostMonitor;
import dev.airdock.agent.host.OwnHeap;
import dev.airdock.agent.host.UsageMeter;
import dev.airdock.agent.link.Grants;
import dev.airdock.agent.link.Link;
import dev.airdock.agent.logs.LogDesk;
import dev.airdock.agent.logs.LogTrimmer;
import dev.airdock.agent.machine.MachineTasks;
import dev.airdock.agent.machine.SpotNotice;
import dev.airdock.agent.objects.ObjectStore;
import dev.airdock.agent.probes.EngineProbe;
import dev.airdock.agent.probes.GuardedProbe;
import dev.airdock.agent.rescue.RescueTasks;
import dev.airdock.agent.restores.Restores;
import dev.airdock.agent.runtimes.RuntimeCache;
import dev.airdock.agent.services.Supervisor;
import dev.airdock.agent.snapshots.SnapshotTasks;
import dev.airdock.agent.supplies.SupplyKeeper;
import dev.airdock.agent.tasks.Tasks;
import dev.airdock.agent.threads.Threads;
import dev.airdock.agent.upgrades.Upgrader;
import dev.airdock.protocol.AgentConfig;
import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.MachineTask;
import dev.airdock.protocol.NodeLayout;
import dev.airdock.protocol.Probe;
import dev.airdock.protocol.RingTask;
import dev.airdock.protocol.Sample;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import dev.airdock.protocol.SnapshotTask;
import dev.airdock.protocol.Task;
import dev.airdock.protocol.TaskResult;
import dev.airdock.protocol.ToAgent;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** The agent's parts, joined to each other and to the link. */
final class Node implements Link.Party {
    private final NodeLayout layout;
    private final Link link;
    private final HostMonitor host;
    private final Grants grants;
    private final Supervisor supervisor;
    private final NotebookWatch notebook;
    private final Closure closure;
    private final BackupTask backups;
    private final RescueTasks rescues;
    private final RingTasks ring;
    private final CqlTasks cql;
    private final SnapshotTasks snapshots;
    private final Restores restores;
    private final MachineTasks machine;
    private final SupplyKeeper supplies;
    private final DriverKeeper drivers;
    private final Courier evidence;
    private final LogDesk logs;
    private final Tasks tasks;
    private final Upgrader upgrader;

    /** The control plane gives hung engines their turns. Without it, chance keeps the nodes' restarts apart. */
    private final Duration lonePatience =
            Duration.ofSeconds(ThreadLocalRandom.current().nextLong(15 * 60, 45 * 60));

    Node(NodeLayout layout, Function<Probe, EngineProbe> probes) throws IOException {
        AgentConfig config = Link.readConfig(layout);
        this.layout = layout;
        link = new Link(layout);
        grants = new Grants(link::wake);
        ObjectStore store = new ObjectStore(grants::await);
        RuntimeCache runtimes = new RuntimeCache(Path.of(config.runtimeCache()), store);
        Map<Service, Home> homes = Home.all(layout, config.serviceUsers());
        Home cassandra = requireNonNull(homes.get(Service.CASSANDRA));
        Home zeppelin = requireNonNull(homes.get(Service.ZEPPELIN));
        Home jobs = Home.ofJobs(layout, config.serviceUsers());
        UsageMeter usage = new UsageMeter(layout, zeppelin, jobs, InstantSource.system());
        supervisor = new Supervisor(
                layout,
                homes,
                runtimes::fetch,
                probe -> GuardedProbe.of(probe, usage.beside(probes.apply(probe)), cassandra),
                link::wake);
        host = new HostMonitor(layout, config.share(), homes, jobs, usage, supervisor::report);
        supplies = new SupplyKeeper(
                layout, List.of(zeppelin, jobs), new RuntimeCache(Path.of(layout.bundles()), store)::fetch, link::wake);
        drivers = new DriverKeeper(new Workshop(layout, jobs, runtimes::fetch, store, supplies), link::wake);
        evidence = new Courier(layout, zeppelin, jobs, InstantSource.system(), link::wake);
        logs = new LogDesk(layout, drivers::toolOutputs, link::wake);
        notebook = new NotebookWatch(layout, supervisor, link::wake);
        closure = new Closure(layout, supervisor);
        restores = new Restores(layout, zeppelin, store, supervisor);
        backups = new BackupTask(layout, zeppelin, store, notebook, closure);
        ring = new RingTasks(
                cassandra, () -> supervisor.spec(Service.CASSANDRA), () -> supervisor.report(Service.CASSANDRA));
        cql = new CqlTasks(layout, config.serviceUsers(), () -> supervisor.spec(Service.CASSANDRA));
        snapshots = new SnapshotTasks(layout, cassandra, store, supervisor);
        rescues = new RescueTasks(layout, zeppelin, supervisor);
        machine = new MachineTasks(
                layout, config, supervisor::report, service -> supervisor.restart(service, Duration.ofSeconds(30)));
        tasks = new Tasks(Path.of(layout.agent(), "tasks"), task -> usage.asOwnWork(() -> perform(task)), link::wake);
        upgrader = new Upgrader(layout, new UpgradeHost(link, tasks));
    }

    /** Brings the services up as they were last assigned, then holds the link for good. */
    void run() throws IOException, InterruptedException {
        ChildJvm.clear(Path.of(layout.agent()));
        supplies.resume();
        supervisor.resume();
        drivers.resume();
        supplies.tend(() ->
                supervisor.report(Service.ZEPPELIN).map(ServiceReport::pid).orElse(null));
        Threads.every(HostMonitor.TICK, "host", host::tick);
        Threads.every(OwnHeap.PAUSE, "heap", OwnHeap::shrink);
        Threads.every(Duration.ofSeconds(5), "logs", new LogTrimmer(Path.of(layout.logs()))::trim);
        Threads.every(Duration.ofSeconds(2), "evidence", evidence::look);
        snapshots.tend();
        Threads.every(Duration.ofMinutes(1), "restore", restores::finishPending);
        Threads.every(Duration.ofSeconds(1), "upgrade", upgrader::tend);
        Threads.every(Duration.ofSeconds(10), "hangs", this::endHungIfAlone);
        Threads.start("notebook", notebook::run);
        SpotNotice.from(System.getenv())
                .ifPresent(notice -> Threads.every(SpotNotice.POLL_INTERVAL, "spot", () -> heed(notice)));
        link.hold(this);
    }

    private void endHungIfAlone() {
        if (!link.isUp()) {
            supervisor.endHung(lonePatience);
        }
    }

    private void heed(SpotNotice notice) throws IOException {
        if (supervisor.mayBeInterrupted() && notice.isGiven()) {
            supervisor.interrupt();
        }
    }

    @Override
    public List<FromAgent> standing() {
        List<FromAgent> messages = new ArrayList<>();
        messages.add(new FromAgent.Changed(supervisor.report(host.describe(), notebook.fingerprint())));
        messages.add(new FromAgent.Supplied(supplies.report()));
        messages.addAll(drivers.standing());
        messages.addAll(evidence.standing());
        messages.addAll(tasks.unacknowledged());
        messages.addAll(grants.unanswered());
        messages.addAll(upgrader.standing());
        messages.addAll(logs.takeAnswers());
        return messages;
    }

    @Override
    public HostFigures figures() {
        return host.figures();
    }

    @Override
    public Optional<Sample> takeSample() {
        return host.takeSample();
    }

    @Override
    public void receive(ToAgent message) {
        logs.hear(message);
        if (message instanceof ToAgent.Assign assign) {
            supervisor.assign(assign.assignment());
        } else if (message instanceof ToAgent.FinalBackup news) {
            closure.hear(news);
        } else if (message instanceof ToAgent.FinalSnapshot news) {
            snapshots.hear(news);
        } else if (message instanceof ToAgent.Supply supply) {
            supplies.hear(supply.order());
        } else if (message instanceof ToAgent.Drive drive) {
            drivers.hear(drive);
        } else if (message instanceof ToAgent.OutputStored stored) {
            drivers.hear(stored);
        } else if (message instanceof ToAgent.EvidenceStored stored) {
            evidence.hear(stored);
        } else if (message instanceof ToAgent.RunTask run) {
            tasks.run(run.taskId(), run.task());
        } else if (message instanceof ToAgent.TaskAcknowledged acknowledged) {
            tasks.acknowledge(acknowledged.taskId());
        } else if (message instanceof ToAgent.UrlGrant grant) {
            grants.receive(grant);
        } else if (message instanceof ToAgent.EndHung turn) {
            supervisor.endHung(turn.service(), turn.pid());
        } else if (message instanceof ToAgent.Upgrade turn) {
            upgrader.offer(turn.version());
        }
    }

    private TaskResult perform(Task task) throws Exception {
        if (CqlTasks.includes(task)) {
            return cql.perform(task);
        }
        if (task instanceof Task.BackUpNotes backUp) {
            restores.finishPending();
            return backups.perform(backUp);
        }
        if (task instanceof Task.RestoreNotes restore) {
            return restores.restore(restore);
        }
        if (task instanceof Task.SurveyNotes survey) {
            return restores.survey(survey);
        }
        if (task instanceof SnapshotTask snapshot) {
            return snapshots.perform(snapshot);
        }
        if (task instanceof Task.RestartZeppelin restart) {
            return rescues.restart(restart);
        }
        if (task instanceof MachineTask work) {
            return machine.perform(work);
        }
        if (task instanceof Task.ClearOutput clear) {
            return rescues.clear(clear);
        }
        if (task instanceof RingTask work) {
            return ring.perform(work);
        }
        if (task instanceof Task.DrainWorker drain) {
            supervisor.drainWorker(drain.limit());
            return new TaskResult.Done();
        }
        throw new IllegalArgumentException(
                "This agent cannot " + task.getClass().getSimpleName());
    }
}
