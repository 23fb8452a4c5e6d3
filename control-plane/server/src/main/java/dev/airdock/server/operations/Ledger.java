package dev.airdock.server.operations;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** A claimant's writes to its operation. Each locks the row and checks the generation first: this is the fence. */
@Component
@Transactional
class Ledger {
    record Current(Operation operation, boolean cancelRequested, boolean undoing) {}

    private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);

    private final OperationRows rows;
    private final OperationQueue queue;
    private final Signals signals;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    Ledger(OperationRows rows, OperationQueue queue, Signals signals, ApplicationEventPublisher events, Clock clock) {
        this.rows = rows;
        this.queue = queue;
        this.signals = signals;
        this.events = events;
        this.clock = clock;
    }

    Current read(Claim claim) {
        OperationRow row = fenced(claim);
        return new Current(row.toOperation(), row.cancelRequested, row.ending != null);
    }

    void write(Claim claim, Runnable writes) {
        if (!queue.lock(claim)) {
            throw new LeaseLostException(claim);
        }
        writes.run();
    }

    void show(Claim claim, Progress progress) {
        OperationRow row = fenced(claim);
        if (row.cancelRequested) {
            throw new CancellationException();
        }
        if (row.show(List.of(progress), null, clock.instant())) {
            announce(row);
        }
    }

    /** Returns whether a step has begun or succeeded since the last plan. */
    boolean record(Claim claim, Decision<?> decision) {
        OperationRow row = fenced(claim);
        Next<?> next = decision.next();
        String waitingFor = next instanceof Next.Wait<?> wait ? wait.reason() : null;
        if (waitingFor != null) {
            row.setbacks = 0;
        }
        List<OperationView.StepView> before = row.steps;
        if (row.show(decision.progress(), waitingFor, clock.instant())) {
            announce(row);
        }
        if (next instanceof Next.Done<?> && row.ending != null) {
            end(row, row.ending, row.error);
        } else if (next instanceof Next.Done<?> done) {
            row.result = done.result();
            end(row, OperationState.SUCCEEDED, null);
        }
        return Timeline.movedOn(before, row.steps);
    }

    /**
     * Counts an error, and returns how many there have been in a row. One that comes before the last one's pause is over
     * does not count, or a busy cluster's events would use up every try within a second.
     */
    int recordSetback(Claim claim, String cause, IntFunction<Duration> pauseAfter) {
        OperationRow row = fenced(claim);
        Instant now = clock.instant();
        row.show(List.of(), "another try, after: " + cause, now);
        announce(row);
        if (row.setbacks == 0 || row.retryAt == null || !now.isBefore(row.retryAt)) {
            row.retryAt = now.plus(pauseAfter.apply(++row.setbacks));
        }
        return row.setbacks;
    }

    /** Ends the operation, or first has it undo its work. The first reason always stands. */
    void giveUp(Claim claim, OperationState outcome, String reason, boolean undoFirst) {
        OperationRow row = fenced(claim);
        if (row.ending != null) {
            end(
                    row,
                    row.ending,
                    row.error + "\nNot all that it had taken could be released: " + reason
                            + "\nDelete the cluster to try again.");
        } else if (undoFirst) {
            row.beginUndoing(outcome, reason, clock.instant());
            announce(row);
        } else {
            end(row, outcome, reason);
        }
    }

    /** Ends an operation over the head of its claimant, whose next write is then refused. */
    void overrule(UUID id, OperationState outcome, String reason) {
        rows.findLockedById(id)
                .filter(OperationRow::isRunning)
                .ifPresent(row -> end(row, outcome, row.error == null ? reason : row.error + "\n" + reason));
    }

    void announce(OperationRow row) {
        signals.send(Topic.OPERATION_CHANGED, row.id);
        signals.send(Topic.CLUSTER_CHANGED, requireNonNullElse(row.clusterId, row.id));
    }

    private void end(OperationRow row, OperationState outcome, @Nullable String reason) {
        row.end(outcome, reason, clock.instant());
        announce(row);
        events.publishEvent(new OperationEnded(row.id));
        LOG.info(
                "{} of {} by {} ({}): {}",
                row.kind,
                requireNonNullElse(row.clusterName, "no cluster"),
                row.requestedBy,
                row.id,
                outcome);
    }

    private OperationRow fenced(Claim claim) {
        return rows.findLockedById(claim.id())
                .filter(row -> row.isRunning() && row.generation == claim.generation())
                .orElseThrow(() -> new LeaseLostException(claim));
    }
}
