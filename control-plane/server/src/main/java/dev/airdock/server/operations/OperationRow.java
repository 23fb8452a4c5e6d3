package dev.airdock.server.operations;

import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView;
import dev.airdock.api.OperationView.StepView;
import dev.airdock.core.operations.Progress;
import dev.airdock.protocol.Wire;
import dev.airdock.server.access.Actor;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.annotations.Mutability;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.java.Immutability;
import org.jspecify.annotations.Nullable;

/** An operation's record. Its due time and lease are {@link OperationQueue}'s alone. */
@Entity
@Table(name = "operation")
@DynamicUpdate
class OperationRow {
    @Id
    UUID id;

    @Column(insertable = false, updatable = false)
    long position;

    @Column(insertable = false, updatable = false)
    long generation;

    String kind;

    @Nullable
    UUID clusterId;

    @Nullable
    String clusterName;

    @Nullable
    String lane;

    String request;
    String requestedBy;

    @Enumerated(EnumType.STRING)
    OperationState state = OperationState.RUNNING;

    boolean cancelRequested;
    long version;

    @Nullable
    String waitingFor;

    @JdbcTypeCode(SqlTypes.JSON)
    @Mutability(Immutability.class)
    List<StepView> steps = List.of();

    @JdbcTypeCode(SqlTypes.JSON)
    Map<String, Object> result = Map.of();

    @Nullable
    String error;

    /** Set while it undoes its work, with the reason already in {@link #error}. */
    @Enumerated(EnumType.STRING)
    @Nullable
    OperationState ending;

    int setbacks;

    @Nullable
    Instant retryAt;

    Instant createdAt;
    Instant changedAt;

    @Nullable
    Instant finishedAt;

    static OperationRow of(Intent intent, Actor actor, Instant now) {
        OperationRow row = new OperationRow();
        row.id = UUID.randomUUID();
        row.kind = intent.kind();
        row.clusterId = intent.clusterId();
        row.clusterName = intent.clusterName();
        row.lane = intent.lane();
        row.request = Wire.write(intent.request());
        row.requestedBy = actor.name();
        row.createdAt = now;
        row.changedAt = now;
        return row;
    }

    boolean isRunning() {
        return state == OperationState.RUNNING;
    }

    /** Returns whether anything that people see has changed. */
    boolean show(List<Progress> progress, @Nullable String waitingFor, Instant now) {
        List<StepView> merged = Timeline.merge(steps, progress, now);
        if (merged.equals(steps) && Objects.equals(waitingFor, this.waitingFor)) {
            return false;
        }
        if (Timeline.movedOn(steps, merged) || Timeline.finished(merged) > Timeline.finished(steps)) {
            changedAt = now;
        }
        this.steps = merged;
        this.waitingFor = waitingFor;
        version++;
        return true;
    }

    void beginUndoing(OperationState outcome, String reason, Instant now) {
        ending = outcome;
        error = reason;
        steps = Timeline.close(steps, outcome, now);
        setbacks = 0;
        changedAt = now;
        version++;
    }

    void end(OperationState outcome, @Nullable String reason, Instant now) {
        state = outcome;
        error = reason;
        steps = Timeline.close(steps, outcome, now);
        waitingFor = null;
        finishedAt = now;
        version++;
    }

    Operation toOperation() {
        Operation.Subject cluster =
                clusterId == null || clusterName == null ? null : new Operation.Subject(clusterId, clusterName);
        return new Operation(id, kind, cluster, request, createdAt, changedAt);
    }

    /** That it ran and how it ended, but not what it did. */
    OperationView toOutline() {
        String withheld = error == null ? null : "Only " + requestedBy + " and admins can see the reason.";
        return new OperationView(
                id,
                kind,
                clusterName,
                state,
                version,
                requestedBy,
                createdAt,
                finishedAt,
                null,
                List.of(),
                Map.of(),
                withheld);
    }

    OperationView toView() {
        return new OperationView(
                id,
                kind,
                clusterName,
                state,
                version,
                requestedBy,
                createdAt,
                finishedAt,
                waitingFor,
                steps,
                result,
                error);
    }
}
