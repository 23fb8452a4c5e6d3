package dev.airdock.server.repairs;

import dev.airdock.core.repairs.Round;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** Stands in for one cluster's row of {@link RepairRecords}, in the simulation. */
public final class MemoryRepairs {
    private UUID underWay;
    private Round round = Round.NONE;

    Optional<RepairRecords.Entry> find(UUID clusterId) {
        return Optional.of(new RepairRecords.Entry(clusterId, "", false, false, null, underWay, null, null, null));
    }

    void store(UUID clusterId, UUID operationId, Round next) {
        underWay = operationId;
        round = next;
    }

    Round round(UUID clusterId) {
        return round;
    }

    boolean isUnderWay(UUID operationId) {
        return operationId.equals(underWay);
    }

    void fail(UUID operationId, String reason, Instant now) {
        underWay = null;
    }

    void settle(UUID operationId, Instant repairedAt) {
        store(null, null, Round.NONE);
    }
}
