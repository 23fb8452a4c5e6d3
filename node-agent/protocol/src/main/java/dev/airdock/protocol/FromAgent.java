package dev.airdock.protocol;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.UUID;

/** What an agent sends. It opens each connection with a report, then every unacknowledged result. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface FromAgent {
    /** Sent only when the report differs from the last one, since each wakes the planner. */
    record Changed(NodeReport report) implements FromAgent {}

    record Heartbeat(HostFigures figures) implements FromAgent {}

    record TaskFinished(UUID taskId, TaskResult result) implements FromAgent {}

    /** Asks for a URL to an object that the node's assignment or an unfinished task names. */
    record UrlRequest(UUID requestId, ObjectAccess access) implements FromAgent {}
}
