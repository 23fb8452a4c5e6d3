package dev.airdock.server.agents;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "agent_task")
class TaskRow {
    @Id
    UUID id;

    UUID nodeId;
    UUID operationId;
    byte[] sealedTask;

    @Nullable
    String result;
}
