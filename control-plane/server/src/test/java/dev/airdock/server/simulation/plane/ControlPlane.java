package dev.airdock.server.simulation.plane;

import dev.airdock.api.OperationView;
import dev.airdock.core.data.DataBucket;
import dev.airdock.core.lifecycle.Gate;
import dev.airdock.core.machines.Cloud;
import dev.airdock.core.machines.MachineProvider;
import dev.airdock.server.agents.MemorySockets;
import dev.airdock.server.healing.SteppedHealing;
import dev.airdock.server.operations.OperationKind;
import dev.airdock.server.operations.SteppedRunner;
import dev.airdock.server.repairs.MemoryRepairs;
import dev.airdock.server.runtimes.RuntimeChoice;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import dev.airdock.server.simulation.world.World;
import dev.airdock.server.storage.DataStore;
import dev.airdock.server.vault.Vault;
import dev.airdock.store.ObjectStore;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.SimpleTransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;

/** The production control plane, from its service methods down to its rows, on a store in memory and a world's clock. */
public final class ControlPlane {
    /** What the lifecycle writes to and never reads. */
    private static final List<String> UNREAD =
            List.of("access.Audit", "clusters.Discards", "clusters.Events", "schedules.Schedules");

    private final World world;
    private final Wiring wiring = new Wiring();
    private final MemoryBackups backups = new MemoryBackups();
    private final Releases releases;
    private final MemorySockets sockets;
    private final SteppedRunner runner;
    private final SteppedHealing healing;
    private final Interference interference;

    public ControlPlane(World world, Gate gate) {
        this.world = world;
        this.releases = new Releases(!world.isFirstOnEc2);
        interference = new Interference(world);
        wiring.use(Clock.class, world.diary);
        wiring.use(Gate.class, gate);
        wiring.use(DataBucket.class, new DataBucket("files", null, null, null));
        wiring.use(Cloud.class, world.machines);
        wiring.all(MachineProvider.class).add(world.machines);
        sockets = new MemorySockets(wiring);
        fakeTheStore();
        runner = new SteppedRunner(wiring, interference);
        sockets.follow(runner);
        healing = new SteppedHealing(wiring, runner);
        world.connectTo(sockets);
        wiring.beansOf(Wiring.type("lifecycle.LifecycleKinds"), OperationKind.class)
                .forEach(kind -> wiring.all(OperationKind.class).add(interference.around((OperationKind<?, ?>) kind)));
        Stream.of("backups.BackupOperation", "restores.RestoreOperation", "repairs.RepairOperation")
                .map(name -> (OperationKind<?, ?>) wiring.get(Wiring.type(name)))
                .forEach(kind -> wiring.all(OperationKind.class).add(interference.around(kind)));
    }

    private void fakeTheStore() {
        UNREAD.forEach(name -> wiring.fake(Wiring.type(name), StandIn.SILENT));
        Stream.of("BackupIndex", "BackupClaims", "BackupNotes")
                .forEach(name -> wiring.fake(Wiring.type("backups." + name), backups));
        wiring.fake(Wiring.type("repairs.RepairRecords"), new MemoryRepairs());
        wiring.fake(ObjectStore.class, backups);
        wiring.use(DataStore.class, new DataStore(wiring.get(ObjectStore.class)));
        wiring.fake(Vault.class, new PlainVault());
        wiring.fake(RuntimeChoice.class, releases);
        wiring.use(ApplicationEventPublisher.class, wiring::publish);
        Database database = new Database();
        wiring.fake(Signals.class, database);
        wiring.fake(Wiring.type("agents.Authority"), database);
        wiring.fake(Wiring.type("clusters.ClusterRows"), database);
        wiring.fake(PlatformTransactionManager.class, database);
        wiring.use(TransactionTemplate.class, new TransactionTemplate(wiring.get(PlatformTransactionManager.class)));
    }

    /** The server's own object of that class. */
    public <T> T get(Class<T> type) {
        return wiring.get(type);
    }

    public SteppedRunner runner() {
        return runner;
    }

    public Interference interference() {
        return interference;
    }

    public Releases releases() {
        return releases;
    }

    public List<String> listedArchives() {
        return backups.archives();
    }

    public List<String> listedBackups() {
        return backups.ids();
    }

    /** A request is one transaction: if it is refused, nothing of it stays. */
    public <T> T request(Supplier<T> call) {
        List<Runnable> savepoints =
                wiring.tables().stream().map(Table::savepoint).toList();
        try {
            return call.get();
        } catch (RuntimeException refused) {
            savepoints.forEach(Runnable::run);
            throw refused;
        }
    }

    /** Does the work that is due, unless the control plane is down or dies at it. */
    public void work() {

        try {
            if (world.hasControlPlane()) {
                runner.round();
            }
        } catch (Interference.Crash crash) {
            world.loseControlPlane();
        }
        world.diary.endIfBroken();
    }

    /** Has healing look at the cluster, and returns the operation that it begins. */
    public Optional<OperationView> heal() {

        int before = runner.all().size();
        if (world.hasControlPlane()) {
            healing.look();
        }
        return runner.all().stream().skip(before).findFirst();
    }

    /** What the schema does when a row goes. */
    public void cascade() {
        Table<?> nodes = wiring.table(Wiring.type("clusters.NodeRow"));
        nodes.cascade("clusterId", wiring.table(Wiring.type("clusters.ClusterRow")));
        wiring.table(Wiring.type("agents.AgentRow")).cascade("nodeId", nodes);
        wiring.table(Wiring.type("agents.TaskRow")).cascade("nodeId", nodes);
    }

    /** The few other things that the server asks of PostgreSQL. */
    private final class Database {
        void send(Topic topic, UUID id) {
            sendEach(topic, List.of(id));
        }

        void sendEach(Topic topic, Collection<UUID> ids) {
            if (topic == Topic.AGENT_MAIL) {
                ids.forEach(sockets::signal);
            }
        }

        String fingerprint() {
            return "authority";
        }

        int lockName(String name) {
            return 1;
        }

        Object getTransaction(Object definition) {
            return new SimpleTransactionStatus();
        }
    }
}
