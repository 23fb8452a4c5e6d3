package dev.airdock.server;

import dev.airdock.api.Role;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.operations.OperationKind;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A kind of operation whose plan and steps a test writes. */
public final class Scripted implements OperationKind<Operation, Scripted.Step> {
    public static final String KIND = "scripted";

    public interface Step {
        void run(Lease lease) throws Exception;
    }

    public final Map<UUID, Supplier<Next<Step>>> plans = new ConcurrentHashMap<>();
    public final Map<UUID, Scripted> undoings = new ConcurrentHashMap<>();
    public final Set<UUID> abandoned = ConcurrentHashMap.newKeySet();

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public Role role() {
        return Role.OPERATOR;
    }

    @Override
    public Operation observe(Operation operation) {
        return operation;
    }

    @Override
    public Decision<Step> next(Operation operation, Instant now) {
        Next<Step> next = plans.get(operation.request(UUID.class)).get();
        return new Decision<>(next, List.of(Progress.of("work", next)));
    }

    @Override
    public void perform(Step step, Operation operation, Lease lease) {
        try {
            step.run(lease);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Optional<OperationKind<?, ?>> undoing(Operation operation) {
        return Optional.ofNullable(undoings.get(operation.clusterId()));
    }

    @Override
    public void abandon(Operation operation) {
        abandoned.add(operation.id());
    }
}
