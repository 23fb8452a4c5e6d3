package dev.airdock.server.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.core.operations.TaskStatus;
import dev.airdock.protocol.Task;
import dev.airdock.protocol.TaskResult;
import dev.airdock.protocol.ToAgent;
import dev.airdock.protocol.Wire;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import dev.airdock.server.vault.Vault;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Work given to agents. An operation has one task of a type at most, so giving it again changes nothing. */
@Component
@Transactional
public class Tasks {
    private final TaskRows rows;
    private final Vault vault;
    private final Signals signals;

    Tasks(TaskRows rows, Vault vault, Signals signals) {
        this.rows = rows;
        this.vault = vault;
        this.signals = signals;
    }

    public void give(Operation operation, UUID nodeId, Task task) {
        UUID id = id(operation, task.getClass());
        if (!rows.existsById(id)) {
            TaskRow row = new TaskRow();
            row.id = id;
            row.nodeId = nodeId;
            row.operationId = operation.id();
            row.sealedTask = vault.seal(task, id);
            rows.save(row);
            signals.send(Topic.AGENT_MAIL, nodeId);
        }
    }

    public TaskStatus status(Operation operation, Class<? extends Task> type) {
        return rows.findById(id(operation, type))
                .map(row -> new TaskStatus(true, row.result == null ? null : Wire.read(row.result, TaskResult.class)))
                .orElse(TaskStatus.NOT_GIVEN);
    }

    List<ToAgent.RunTask> unfinished(UUID nodeId) {
        return rows.findUnfinished(nodeId).stream()
                .map(row -> new ToAgent.RunTask(row.id, vault.open(row.sealedTask, row.id, Task.class)))
                .toList();
    }

    /** The first result stands, and only the task's own node can give it. */
    void finish(UUID nodeId, UUID taskId, TaskResult result) {
        rows.findById(taskId)
                .filter(row -> row.nodeId.equals(nodeId) && row.result == null)
                .ifPresent(row -> row.result = Wire.write(result));
    }

    private static UUID id(Operation operation, Class<? extends Task> type) {
        return UUID.nameUUIDFromBytes((operation.id() + "/" + type.getSimpleName()).getBytes(UTF_8));
    }
}
