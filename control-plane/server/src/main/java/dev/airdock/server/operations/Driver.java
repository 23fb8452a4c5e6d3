package dev.airdock.server.operations;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.airdock.api.OperationState;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.operations.Progress;
import dev.airdock.core.operations.RefusedException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Takes a claimed operation as far as it can go: observe, plan, perform, until it must wait or has ended. */
@Component
class Driver {
    private static final Logger LOG = LoggerFactory.getLogger(Driver.class);

    /** Events wake an operation. This timer serves deadlines, and what no event tells of. */
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(2);

    private static final int MOST_SETBACKS = 7;

    /** Each takes a thread, and perhaps a call to a cloud. */
    private static final int MOST_AT_ONCE = 50;

    private record Held(Ledger ledger, Claim claim) implements Lease {

        /** Writes take turns at the row anyway, and here they wait without a connection each. */
        @Override
        public synchronized void write(Runnable writes) {
            ledger.write(claim, writes);
        }

        @Override
        public void show(Progress progress) {
            ledger.show(claim, progress);
        }
    }

    private final Kinds kinds;
    private final Ledger ledger;
    private final Clock clock;
    private final Duration firstRetry;
    private final Executor steps;

    Driver(Kinds kinds, Ledger ledger, Clock clock, RunnerSettings settings, RunnerThreads threads) {
        this.kinds = kinds;
        this.ledger = ledger;
        this.clock = clock;
        this.firstRetry = settings.firstRetry();
        this.steps = threads.steps();
    }

    /** Returns how soon to look at the operation again, if nothing wakes it. */
    Duration drive(Claim claim, BooleanSupplier mayGoOn) {
        try {
            Ledger.Current current = ledger.read(claim);
            OperationKind<?, ?> kind = kinds.named(current.operation().kind());
            if (current.undoing()) {
                kind = kind.undoing(current.operation()).orElseThrow();
            }
            return advance(kind, claim, mayGoOn);
        } catch (CompletionException e) {
            return setBack(claim, requireNonNullElse(e.getCause(), e));
        } catch (RuntimeException e) {
            return setBack(claim, e);
        }
    }

    private <N, S> Duration advance(OperationKind<N, S> kind, Claim claim, BooleanSupplier mayGoOn) {
        Lease lease = new Held(ledger, claim);
        List<S> performed = List.of();
        while (mayGoOn.getAsBoolean()) {
            Ledger.Current current = ledger.read(claim);
            Operation operation = current.operation();
            if (current.cancelRequested() && !current.undoing()) {
                kind.abandon(operation);
                return giveUp(claim, OperationState.CANCELLED, "It was cancelled.");
            }
            Decision<S> decision = kind.next(kind.observe(operation), clock.instant());
            boolean gotSomewhere = ledger.record(claim, decision);
            if (decision.next() instanceof Next.Failed<S> failed) {
                // It has judged its deadlines from before a step that has only now begun or ended, perhaps hours later.
                if (gotSomewhere) {
                    continue;
                }
                return giveUp(claim, OperationState.FAILED, failed.reason());
            }
            if (!(decision.next() instanceof Next.Steps<S> next)) {
                return LOOK_AGAIN;
            }
            // Their effect does not show yet. Repeating them is safe, but not in a tight loop.
            if (next.steps().equals(performed)) {
                return firstRetry;
            }
            performed = next.steps();
            perform(kind.work(performed, operation, lease), mayGoOn);
        }
        return Duration.ZERO;
    }

    /** A long plan is left once it is too old to act on, and the next names what remains. */
    private void perform(List<Runnable> work, BooleanSupplier mayGoOn) {
        Instant stale = clock.instant().plus(LOOK_AGAIN);
        for (List<Runnable> wave : Lists.partition(work, MOST_AT_ONCE)) {
            // All steps end before any failure is acted on, so that none outlives the lease.
            CompletableFuture.allOf(wave.stream()
                            .map(piece -> CompletableFuture.runAsync(piece, steps))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
            if (!mayGoOn.getAsBoolean() || clock.instant().isAfter(stale)) {
                return;
            }
        }
    }

    private Duration setBack(Claim claim, Throwable error) {
        if (error instanceof LeaseLostException lost) {
            throw lost;
        }
        if (error instanceof CancellationException) {
            return Duration.ZERO;
        }
        String cause = requireNonNullElse(error.getMessage(), error.toString());
        if (error instanceof RefusedException) {
            return giveUp(claim, OperationState.FAILED, cause);
        }
        if (error instanceof NotYetException) {
            return waitOut(claim, cause);
        }
        int setbacks = ledger.recordSetback(claim, cause, this::pauseAfter);
        LOG.warn("Operation {} met error {} of {}", claim.id(), setbacks, MOST_SETBACKS, error);
        if (setbacks >= MOST_SETBACKS) {
            return giveUp(claim, OperationState.FAILED, cause);
        }
        return pauseAfter(setbacks);
    }

    private Duration pauseAfter(int setbacks) {
        return firstRetry.multipliedBy(1L << (setbacks - 1));
    }

    private Duration waitOut(Claim claim, String reason) {
        Next<?> next = Next.waitFor(reason, ledger.read(claim).operation().changedAt(), clock.instant());
        if (next instanceof Next.Failed<?> failed) {
            return giveUp(claim, OperationState.FAILED, failed.reason());
        }
        ledger.record(claim, new Decision<>(next, List.of()));
        return LOOK_AGAIN;
    }

    private Duration giveUp(Claim claim, OperationState outcome, String reason) {
        Operation operation = ledger.read(claim).operation();
        ledger.giveUp(
                claim,
                outcome,
                reason,
                kinds.named(operation.kind()).undoing(operation).isPresent());
        return Duration.ZERO;
    }
}
