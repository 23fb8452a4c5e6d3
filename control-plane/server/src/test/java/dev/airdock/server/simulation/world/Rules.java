package dev.airdock.server.simulation.world;

import dev.airdock.protocol.Assignment;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Judges what the control plane does to the world, as it happens, by what is really so and not by what was reported. */
public final class Rules {
    /** How long the control plane may be unaware of a fault: a silence, or gossip's conviction and a late report. */
    static final Duration UNAWARE = Duration.ofSeconds(22);

    public record Start(Host host, Service service) {}

    private final World world;
    private final Set<Start> served = new HashSet<>();
    private final Set<Start> claimed = new LinkedHashSet<>();
    private final List<Start> asked = new ArrayList<>();
    private final List<Start> restarts = new ArrayList<>();
    private final Set<Start> orderedWhileStarting = new HashSet<>();
    private List<Start> startingAtThePlan = List.of();
    private BooleanSupplier takingDown = () -> false;
    private boolean keepsThreeMembers;
    private boolean deleting;
    private boolean forced;

    Rules(World world) {
        this.world = world;
    }

    /** A stop or a delete takes every quorum away. */
    public void exemptWhile(BooleanSupplier takeDownRuns) {
        takingDown = takeDownRuns;
    }

    /** An ensemble that shrinks to one member has no quorum on the way. */
    public void expectThreeMembers(boolean everSinceTheClusterSettled) {
        keepsThreeMembers = everSinceTheClusterSettled;
    }

    public void restartIsAsked(Predicate<Start> which) {
        starts().filter(which).forEach(asked::add);
    }

    public void planIsMade() {
        startingAtThePlan = starts().filter(start -> start.host().agent.uplink.saidStarting(start.service()))
                .toList();
    }

    /** The plan that was made last gives that node new orders. */
    public void isAssigned(UUID nodeId) {
        startingAtThePlan.stream()
                .filter(start -> start.host().nodeId.equals(nodeId))
                .forEach(orderedWhileStarting::add);
    }

    void tookOrders(Host host) {
        orderedWhileStarting.removeIf(start -> start.host() == host);
    }

    private Stream<Start> starts() {
        return world.hosts().stream()
                .flatMap(host -> Stream.of(Service.values()).map(service -> new Start(host, service)));
    }

    public void deleteIsAsked() {
        deleting = true;
    }

    /** Someone has accepted the loss of what only that node has. */
    public void giveUp(UUID nodeId) {
        forced = true;
        world.machines.of(nodeId).orElseThrow().givenUp = true;
    }

    public void clusterHasSettled() {
        asked.clear();
        forced = false;
    }

    boolean isForced() {
        return forced;
    }

    /** The services that have started again on a machine where they had served, since this was last asked. */
    public List<Start> takeRestarts() {
        List<Start> taken = List.copyOf(restarts);
        restarts.clear();
        return taken;
    }

    /** Healing has begun to replace that node. */
    public void isGivenUpUnasked(UUID nodeId) {
        Host host = world.machines.of(nodeId).orElseThrow();
        world.diary.require(!host.runs(), Rule.HEALING_SPARES_THE_LIVING, () -> host + " runs");
    }

    void started(Program program) {
        Start start = new Start(program.host, program.service());
        if (served.contains(start)) {
            restarts.add(start);
        }
    }

    void served(Program program) {
        Start start = new Start(program.host, program.service());
        served.add(start);
        claimed.remove(start);
    }

    /** The next spec is null if the service is no longer assigned. An assignment that never arrived may have had a reason. */
    void stoppedByOrder(Program program, Assignment assignment, ServiceSpec next, boolean missedOne) {
        world.diary.note(program + (next == null ? " is told to stop" : " is told to restart"));
        // The gate lets a service stop that is still starting, and this one has come up while the order was on its way.
        if (orderedWhileStarting.contains(new Start(program.host, program.service()))) {
            return;
        }
        Instant heardAt = program.host.agent.uplink.lastHeard();
        keepsQuorum(program, heardAt);
        boolean wasAsked = asked.contains(new Start(program.host, program.service()));
        if (next == null || !program.serves()) {
            return;
        }
        Config config = new Config(next);
        world.diary.require(
                missedOne
                        || wasAsked
                        || world.mishaps.struckSince(program.startedAt.minus(UNAWARE))
                        || program instanceof SparkWorker worker && !worker.isAlive()
                        || !program.runtimes.equals(Program.runtimes(assignment, next))
                        || !program.config.essence().equals(config.essence()),
                Rule.A_RESTART_HAS_A_REASON,
                () -> program + " will run exactly as it does");
        if (config.isBroken()) {
            claimed.removeIf(start -> !start.host().exists()
                    || start.host().agent.keeper(start.service()).order() == null);
            claimed.add(new Start(program.host, program.service()));
            world.diary.require(
                    claimed.stream().map(Start::host).distinct().count() == 1,
                    Rule.A_BAD_CHANGE_CLAIMS_ONE_NODE,
                    () -> "It has stopped " + claimed);
        }
    }

    void goesOff(Host host) {
        for (Program program : host.agent.programs()) {
            keepsQuorum(program, world.diary.instant());
            program.stop();
        }
    }

    void isDestroyed(Host host) {
        goesOff(host);
        if (deleting || world.ring.factor == 0) {
            return;
        }
        world.diary.require(
                !world.ring.layout.owners().contains(host) || host.givenUp,
                Rule.NO_EARLY_DESTRUCTION,
                () -> host + " still owns its ranges");
        Host heir = host.replacedBy;
        while (heir != null && heir.replacedBy != null && !heir.repaired) {
            heir = heir.replacedBy;
        }
        world.diary.require(
                heir == null || heir.repaired, Rule.NO_EARLY_DESTRUCTION, () -> host + "'s successor is not repaired");
        if (host.givenUp) {
            world.ring.writeOff(host);
            world.notebook.writeOff(host);
        }
    }

    void beginsToMove(Host host) {
        List<CassandraNode> moving = world.up(Service.CASSANDRA, CassandraNode.class).stream()
                .filter(node -> node.host != host && node.isStreaming())
                .toList();
        world.diary.require(moving.isEmpty(), Rule.ONE_NODE_JOINS_OR_LEAVES, () -> host + " moves beside " + moving);
    }

    public void check() {
        if (!deleting) {
            int missing = world.ring.missingRows();
            world.diary.require(missing == 0, Rule.NO_ROW_IS_LOST, () -> missing + " rows are on no replica");
            world.diary.require(world.notebook.isKept(), Rule.NO_NOTE_IS_LOST, () -> "An edit has no copy");
        }
    }

    private void keepsQuorum(Program program, Instant orderedAfter) {
        if (!program.isUp() || takingDown.getAsBoolean() || world.mishaps.struckSince(orderedAfter.minus(UNAWARE))) {
            return;
        }
        if (program instanceof CassandraNode && world.ring.factor > 0) {
            world.diary.require(
                    !world.ring.needsForQuorum(program.host),
                    Rule.CASSANDRA_KEEPS_ITS_QUORUM,
                    () -> program + " is stopped while another replica is down");
        } else if (program instanceof ZooKeeperMember member && world.ring.factor > 0) {
            world.diary.require(
                    !world.elections.needsForQuorum(member) || !keepsThreeMembers,
                    Rule.ZOOKEEPER_KEEPS_ITS_QUORUM,
                    () -> program + " is stopped while another member is down");
        }
    }
}
