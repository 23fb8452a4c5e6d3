package dev.airdock.server.simulation;

import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.lifecycle.ChangePreview;
import dev.airdock.core.lifecycle.Gate;
import dev.airdock.core.lifecycle.LifecycleStep;
import dev.airdock.core.lifecycle.ReplacePlanner;
import dev.airdock.core.operations.Next;
import dev.airdock.protocol.Service;
import dev.airdock.server.access.Actor;
import dev.airdock.server.simulation.plane.Blow;
import dev.airdock.server.simulation.plane.ControlPlane;
import dev.airdock.server.simulation.world.Breach;
import dev.airdock.server.simulation.world.Dice;
import dev.airdock.server.simulation.world.Fault;
import dev.airdock.server.simulation.world.Host;
import dev.airdock.server.simulation.world.Inspection;
import dev.airdock.server.simulation.world.Rule;
import dev.airdock.server.simulation.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * One run: a cluster is created, changed a few times, and deleted. Some changes run in peace and must do just what was
 * foretold. The others run in a storm, after which the cluster must be mendable.
 */
final class Simulation {
    private static final int EPISODES = 3;
    private static final Duration HEALING = Duration.ofMinutes(13);
    private static final Duration LONGEST_OPERATION = Duration.ofHours(2);

    /** What came of a run. The breach is null if every rule held. */
    record Outcome(
            long seed,
            Breach breach,
            List<String> trace,
            List<Fault> faults,
            List<Wish> wishes,
            Set<Blow> blows,
            int rows) {}

    private final World world;
    private final Dice dice;
    private final ControlPlane plane;
    private final Operator operator;
    private final Narrator narrator;
    private final Mender mender;
    private final Errands errands;
    private final List<Object> steps = new ArrayList<>();
    private final double promptness;
    private boolean inService;
    private boolean healing;

    private Simulation(long seed, Gate gate) {
        world = new World(seed);
        dice = world.dice;
        promptness = dice.oneOf(List.of(0.25, 0.25, 0.5, 1.0));
        plane = new ControlPlane(world, gate);
        operator = new Operator(world, plane);
        narrator = new Narrator(world.diary, operator::cluster);
        errands = new Errands(world, plane, operator);
        mender = new Mender(world, operator, this::succeeds);
        plane.interference().watch(this::planned, this::beforeStep, this::afterStep);
        world.rules.exemptWhile(
                () -> Set.of("stop", "delete").contains(plane.interference().lastKind()));
    }

    static Outcome run(long seed, Gate gate) {
        Simulation run = new Simulation(seed, gate);
        World world = run.world;
        Breach breach = null;
        try {
            run.live();
        } catch (RuntimeException | AssertionError thrown) {
            breach = world.diary.breach(Rule.NOTHING_THROWS, thrown.toString(), thrown);
        }
        return new Outcome(
                seed,
                breach,
                world.diary.lines(),
                world.dice.struck(),
                run.operator.granted(),
                run.plane.interference().blows(),
                world.ring.rowCount());
    }

    private void live() {
        if (dice.chance(0.25)) {
            dice.beginStorm();
        }
        boolean created = succeeds(operator.apply(Draft.random(world.machines.provider(), dice)));
        require(created || !dice.struck().isEmpty(), Rule.AN_UNDISTURBED_WISH_COMES_TRUE, "It was not created");
        awaitCalm();
        settle();
        world.notebook.openToPeople(plane::listedArchives);
        world.mishaps.allowLosses();
        inService = true;
        for (int episode = 0; episode < EPISODES; episode++) {
            if (world.ring.factor() == 0) {
                world.ring.createKeyspace(dice.oneOf(List.of(1, 1, 2, 3, 3, 3)));
            }
            pass(dice.between(5, 15));
            if (dice.chance(0.3)) {
                Optional<OperationView> errand = errands.beginAny();
                require(errand.isEmpty() || succeeds(errand), Rule.AN_UNDISTURBED_WISH_COMES_TRUE, "It failed");
            }
            healing = dice.chance(0.5);
            if (dice.chance(0.3)) {
                changeInPeace();
            } else if (healing && dice.chance(0.25)) {
                loseANodeUnattended();
            } else {
                dice.beginStorm();
                pass(dice.between(0, 10));
                if (dice.chance(0.4)) {
                    var unused = errands.beginAny();
                    pass(dice.between(0, 4));
                }
                var unused = succeeds(Optional.of(anyWish().operation()));
                pass(healing ? dice.between(0, 60) : 0);
            }
            awaitCalm();
            if (world.ring.isBeyondRepair()) {
                return;
            }
            settle();
        }
        require(succeeds(operator.delete()), Rule.AN_UNDISTURBED_WISH_COMES_TRUE, "The cluster was not deleted");
        require(world.hosts().isEmpty(), Rule.NO_MACHINE_IS_LEAKED_OR_DOUBLED, "The delete left " + world.hosts());
    }

    private record Granted(Wish wish, OperationView operation) {}

    private Granted anyWish() {
        while (true) {
            Wish wish = Wish.any(dice);
            Optional<OperationView> operation = operator.make(wish);
            if (operation.isPresent()) {
                return new Granted(wish, operation.get());
            }
        }
    }

    private void changeInPeace() {
        Cluster before = cluster();
        Granted granted = anyWish();
        Forecast forecast = new Forecast(world, plane, before, cluster());
        boolean succeeded = succeeds(Optional.of(granted.operation()));
        switch (granted.wish()) {
            // The first may break an engine that the cluster lacks, and the second may be refused for a last copy.
            case SET_BAD_PROPERTY, REPLACE_DEAD -> {}
            case REPLACE_LIVE, STOP, UPGRADE -> require(succeeded, Rule.AN_UNDISTURBED_WISH_COMES_TRUE, "It failed");
            default -> {
                require(succeeded, Rule.AN_UNDISTURBED_WISH_COMES_TRUE, "It failed");
                forecast.check(granted.wish());
            }
        }
    }

    /** Where its rows and notes are safe elsewhere, a node that dies must come back with nobody's help. */
    private void loseANodeUnattended() {
        Host host = dice.oneOf(world.hosts());
        Node node = cluster().node(host.nodeId());
        boolean mustHeal = !node.holds(Service.ZEPPELIN)
                && (node.holds(Service.CASSANDRA) ? world.ring.factor() > 1 : !node.holds(Service.ZOOKEEPER))
                && plane.runner().all().stream().noneMatch(Simulation::isAutomaticReplacement);
        world.mishaps.strikeDead(host);
        Instant limit = world.diary.instant().plus(HEALING);
        while (!world.diary.reached(limit) && !isGone(node)) {
            pass(5);
        }
        awaitOperations();
        if (mustHeal) {
            require(isGone(node), Rule.ONE_LOSS_HEALS_BY_ITSELF, host + " was not replaced");
            pass(8);
            new Inspection(world, cluster()).check();
        }
    }

    private boolean isGone(Node node) {
        return cluster().nodes().stream().noneMatch(any -> any.id().equals(node.id()));
    }

    private void judgeHealing(OperationView begun) {
        world.diary.note("HEALING begins a " + begun.kind());
        if (isAutomaticReplacement(begun)) {
            world.rules.isGivenUpUnasked(plane.runner()
                    .request(begun.id(), ReplacePlanner.Request.class)
                    .nodeId());
        }
    }

    private static boolean isAutomaticReplacement(OperationView operation) {
        return operation.kind().equals("replace") && operation.requestedBy().equals(Actor.SYSTEM.name());
    }

    private void awaitCalm() {
        dice.endStorm();
        while (!world.mishaps.areOver() || !plane.runner().running().isEmpty()) {
            awaitOperations();
            pass(1);
        }
        world.diary.note("CALM");
        healing = false;
    }

    /** The cluster is mended, inspected, and found to have nothing left to do. */
    private void settle() {
        errands.check();
        mender.mend();
        pass(8);
        new Inspection(world, cluster()).check();
        world.rules.expectThreeMembers(Inspection.ensembleSize(cluster().spec()) == 3);
        ChangePreview left = Forecast.preview(plane, cluster(), cluster());
        require(left.isEmpty(), Rule.A_SETTLED_CLUSTER_PLANS_NOTHING, "The preview has " + left.restarts());
        steps.clear();
        boolean succeeded = succeeds(operator.start());
        steps.removeIf(LifecycleStep.SetRules.class::isInstance);
        require(succeeded && steps.isEmpty(), Rule.A_SETTLED_CLUSTER_PLANS_NOTHING, "It took more steps");
    }

    /** Waits until no operation runs: that one, and any that someone else has put in its place. */
    private boolean succeeds(Optional<OperationView> operation) {
        awaitOperations();
        return operation
                .filter(asked -> plane.runner().operation(asked.id()).state() == OperationState.SUCCEEDED)
                .isPresent();
    }

    private void awaitOperations() {
        Instant limit = world.diary.instant().plus(LONGEST_OPERATION);
        plane.work();
        while (!plane.runner().running().isEmpty()) {
            require(!world.diary.reached(limit), Rule.EVERY_OPERATION_ENDS, "It still runs");
            meddle(0.01);
            pass(1);
        }
    }

    private void pass(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.tick();
            // A busy runner is late now and then. Planning through long waits would take most of a run's time.
            if (dice.chance(narrator.isBored() ? 0.05 : promptness)) {
                plane.work();
            }
            if (healing && dice.chance(0.2)) {
                plane.heal().ifPresent(this::judgeHealing);
            }
        }
    }

    private void planned(Next<?> next) {
        narrator.plan(next);
        world.rules.planIsMade();
    }

    /** The world does not stand still between a plan and its steps. */
    private void beforeStep(Object step) {
        if (dice.chance(0.05)) {
            world.tick();
        }
        meddle(0.04);
        narrator.step(step);
        steps.add(step);
        if (step instanceof LifecycleStep.Assign assign) {
            world.rules.isAssigned(assign.nodeId());
        }
    }

    private void afterStep() {
        plane.cascade();
        world.rules.check();
        Set<UUID> known = operator.cluster().stream()
                .flatMap(cluster -> cluster.allNodes().stream())
                .map(Node::id)
                .collect(Collectors.toSet());
        for (Host host : world.hosts()) {
            require(known.contains(host.nodeId()), Rule.NO_MACHINE_IS_LEAKED_OR_DOUBLED, host + " is forgotten");
        }
    }

    private void meddle(double odds) {
        List<OperationView> running = plane.runner().running();
        if (running.isEmpty() || !world.hasControlPlane()) {
            return;
        }
        if (dice.strikes(Fault.CANCEL, odds, "")) {
            operator.cancel(running.get(0));
        } else if (inService && dice.strikes(Fault.NEWER_WISH, 2 * odds, "")) {
            var unused = anyWish();
        }
    }

    private Cluster cluster() {
        return operator.cluster().orElseThrow();
    }

    private void require(boolean holds, Rule rule, String how) {
        world.diary.require(holds, rule, () -> how);
    }
}
