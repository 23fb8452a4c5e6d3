package dev.airdock.core.operations;

import dev.airdock.protocol.TaskResult;
import org.jspecify.annotations.Nullable;

/**
 * How far an agent has come with a task of an operation.
 *
 * @param result null until the task has ended
 */
public record TaskStatus(boolean given, @Nullable TaskResult result) {
    public static final TaskStatus NOT_GIVEN = new TaskStatus(false, null);
    public static final TaskStatus UNDER_WAY = new TaskStatus(true, null);
}
