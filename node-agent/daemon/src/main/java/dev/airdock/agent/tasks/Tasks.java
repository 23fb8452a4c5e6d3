package dev.airdock.agent.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.agent.threads.Failures;
import dev.airdock.agent.threads.Threads;
import dev.airdock.processes.PrivateFile;
import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.Task;
import dev.airdock.protocol.TaskResult;
import dev.airdock.protocol.Wire;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs each task once. A result is a file until it is acknowledged, and then an empty mark for a while, in case a
 * repeat of the task was already on its way. A task that the agent's death cut off has neither, and runs again.
 */
public final class Tasks {
    private static final Logger LOG = LoggerFactory.getLogger(Tasks.class);
    private static final Duration MARK_LIFE = Duration.ofDays(1);

    public interface Performer {
        TaskResult perform(Task task) throws Exception;
    }

    private final Path folder;
    private final Performer performer;
    private final Runnable changed;
    private final Set<UUID> running = new HashSet<>();
    private final Map<UUID, FromAgent.TaskFinished> results = new LinkedHashMap<>();

    public Tasks(Path folder, Performer performer, Runnable changed) throws IOException {
        this.folder = PrivateFile.makeFolder(folder);
        this.performer = performer;
        this.changed = changed;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.json")) {
            for (Path file : files) {
                recall(file);
            }
        }
    }

    /** One that cannot be read must not keep the agent from starting. Its task runs again. */
    private void recall(Path file) throws IOException {
        try {
            FromAgent.TaskFinished result = Wire.read(Files.readString(file), FromAgent.TaskFinished.class);
            results.put(result.taskId(), result);
        } catch (IOException | RuntimeException e) {
            LOG.warn("Dropping the unreadable result {}", file.getFileName());
            Files.delete(file);
        }
    }

    public synchronized void run(UUID id, Task task) {
        if (!results.containsKey(id) && !Files.exists(mark(id)) && running.add(id)) {
            Threads.start("task-" + id, () -> finish(new FromAgent.TaskFinished(id, perform(task))));
        }
    }

    /** Does that work unless a task runs. None begins meanwhile. */
    public synchronized void ifIdle(Threads.Work work) throws Exception {
        if (running.isEmpty()) {
            work.run();
        }
    }

    public synchronized List<FromAgent.TaskFinished> unacknowledged() {
        return List.copyOf(results.values());
    }

    public synchronized void acknowledge(UUID id) {
        if (results.remove(id) == null) {
            return;
        }
        try {
            Files.write(mark(id), new byte[0]);
            Files.deleteIfExists(resultFile(id));
            forgetOldMarks();
        } catch (IOException e) {
            LOG.warn("The result of task {} may be sent again: {}", id, e.toString());
        }
    }

    private TaskResult perform(Task task) {
        String name = task.getClass().getSimpleName();
        LOG.info("{} began", name);
        try {
            TaskResult result = performer.perform(task);
            String said = Wire.write(result);
            LOG.info("{} ended: {}", name, said.substring(0, Math.min(said.length(), 500)));
            // The control plane would hang up on it, and again on each new connection.
            return said.getBytes(UTF_8).length < Wire.MAX_MESSAGE_BYTES - 1000
                    ? result
                    : new TaskResult.Failed("The work is done, but there are too many notes to report on.");
        } catch (Exception | LinkageError | OutOfMemoryError e) {
            // Ending the agent would only have the task sent again, to the same end.
            LOG.warn("{} failed", name, e);
            return new TaskResult.Failed(Failures.explain(e));
        }
    }

    private void finish(FromAgent.TaskFinished finished) {
        try {
            PrivateFile.write(resultFile(finished.taskId()), Wire.write(finished));
        } catch (IOException e) {
            LOG.warn("The result will not outlast this agent: {}", e.toString());
        }
        synchronized (this) {
            results.put(finished.taskId(), finished);
            running.remove(finished.taskId());
        }
        changed.run();
    }

    private void forgetOldMarks() throws IOException {
        Instant oldest = Instant.now().minus(MARK_LIFE);
        try (DirectoryStream<Path> marks = Files.newDirectoryStream(folder, "*.acknowledged")) {
            for (Path mark : marks) {
                if (Files.getLastModifiedTime(mark).toInstant().isBefore(oldest)) {
                    Files.delete(mark);
                }
            }
        }
    }

    private Path resultFile(UUID id) {
        return folder.resolve(id + ".json");
    }

    private Path mark(UUID id) {
        return folder.resolve(id + ".acknowledged");
    }
}
