package dev.airdock.server.simulation.plane;

import dev.airdock.api.Role;
import dev.airdock.core.lifecycle.LifecycleStep;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.operations.Progress;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.LeaseLostException;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.operations.OperationKind;
import dev.airdock.server.simulation.world.Breach;
import dev.airdock.server.simulation.world.Fault;
import dev.airdock.server.simulation.world.Rule;
import dev.airdock.server.simulation.world.World;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Stands between the runner and each step, where it repeats the step, kills the control plane, or lets others act. */
public final class Interference implements Executor {
    /** The control plane has died. No code of its own runs after that, so none may catch this. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1;

        Crash() {
            super("The control plane has died.", null, false, false);
        }
    }

    private static final double ODDS = 0.03;
    private static final int MOST_STEPS_AT_ONE_TIME = 500;

    private final World world;
    private final Gauntlet gauntlet;
    private final Set<Blow> blows = new HashSet<>();
    private Consumer<Object> beforeStep = step -> {};
    private Runnable afterStep = () -> {};
    private Consumer<Next<?>> onPlan = next -> {};
    private String lastKind = "";
    private boolean crashed;
    private Instant lastStepAt = Instant.MIN;
    private int stepsAtThatTime;

    Interference(World world) {
        this.world = world;
        this.gauntlet = new Gauntlet(world.isGauntlet);
        world.machines.afterEachCall(() -> mayCrash(Fault.CRASH_WITHIN_STEP));
    }

    public void watch(Consumer<Next<?>> plans, Consumer<Object> before, Runnable after) {
        onPlan = plans;
        beforeStep = before;
        afterStep = after;
    }

    public Set<Blow> blows() {
        return Set.copyOf(blows);
    }

    /** Of the lifecycle operation that took the last step. One that is superseded still finishes the steps that it has begun. */
    public String lastKind() {
        return lastKind;
    }

    /** A step's future keeps what the step throws, so a death or a breach is thrown again from outside it. */
    @Override
    public void execute(Runnable step) {
        step.run();
        world.diary.endIfBroken();
        if (crashed) {
            crashed = false;
            throw new Crash();
        }
    }

    <N, S> OperationKind<N, S> around(OperationKind<N, S> kind) {
        return new Watched<>(kind);
    }

    private void mayCrash(Fault when) {
        crashIf(world.dice.strikes(when, ODDS, ""));
    }

    private void crashIf(boolean struck) {
        if (struck) {
            crashed = true;
            throw new Crash();
        }
    }

    private boolean strikes(Fault fault, Object step, boolean inGauntlet) {
        boolean struck = inGauntlet || world.dice.strikes(fault, ODDS, "");
        if (struck) {
            Blow.at(fault, step).forEach(blows::add);
        }
        return struck;
    }

    /** The runner would try again after any other exception, and so hide a fault of the code. */
    private <T> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (LeaseLostException
                | NotYetException
                | RefusedException
                | CancellationException
                | Crash
                | Breach expected) {
            throw expected;
        } catch (RuntimeException | AssertionError fault) {
            throw world.diary.breach(Rule.NOTHING_THROWS, fault.toString(), fault);
        }
    }

    private void refuseToSpin() {
        stepsAtThatTime = lastStepAt.equals(world.diary.instant()) ? stepsAtThatTime + 1 : 0;
        lastStepAt = world.diary.instant();
        world.diary.require(
                stepsAtThatTime < MOST_STEPS_AT_ONE_TIME, Rule.EVERY_OPERATION_ENDS, () -> "It goes round in a circle");
    }

    private final class Watched<N, S> implements OperationKind<N, S> {
        private final OperationKind<N, S> kind;

        Watched(OperationKind<N, S> kind) {
            this.kind = kind;
        }

        @Override
        public String name() {
            return kind.name();
        }

        @Override
        public Role role() {
            return kind.role();
        }

        @Override
        public N observe(Operation operation) {
            return guarded(() -> kind.observe(operation));
        }

        @Override
        public Decision<S> next(N snapshot, Instant now) {
            Decision<S> decision = guarded(() -> kind.next(snapshot, now));
            onPlan.accept(decision.next());
            return decision;
        }

        @Override
        public void perform(S step, Operation operation, Lease lease) {
            guarded(() -> {
                lastKind = step instanceof LifecycleStep ? kind.name() : lastKind;
                refuseToSpin();
                beforeStep.accept(step);
                crashIf(strikes(Fault.CRASH_BEFORE_STEP, step, gauntlet.strikesBefore(operation.id(), step)));
                boolean inGauntlet = gauntlet.strikesAfter(operation.id(), step);
                try {
                    kind.perform(step, operation, new Mortal(lease));
                    if (strikes(Fault.REPEATED_STEP, step, inGauntlet)) {
                        kind.perform(step, operation, lease);
                    }
                } finally {
                    afterStep.run();
                }
                crashIf(strikes(Fault.CRASH_AFTER_STEP, step, inGauntlet));
                return step;
            });
        }

        @Override
        public void abandon(Operation operation) {
            kind.abandon(operation);
        }

        @Override
        public Optional<OperationKind<?, ?>> undoing(Operation operation) {
            return kind.undoing(operation).map(undo -> around(undo));
        }

        @Override
        public boolean isCancellable() {
            return kind.isCancellable();
        }

        @Override
        public boolean isPastCancelling(UUID operationId) {
            return kind.isPastCancelling(operationId);
        }
    }

    /** The control plane may die between any two of a step's writes and calls. */
    private final class Mortal implements Lease {
        private final Lease lease;

        Mortal(Lease lease) {
            this.lease = lease;
        }

        @Override
        public void write(Runnable writes) {
            lease.write(writes);
            mayCrash(Fault.CRASH_WITHIN_STEP);
        }

        @Override
        public void show(Progress progress) {
            lease.show(progress);
        }
    }
}
