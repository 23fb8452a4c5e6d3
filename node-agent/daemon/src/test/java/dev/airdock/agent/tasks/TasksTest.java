package dev.airdock.agent.tasks;

import static dev.airdock.agent.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.Task;
import dev.airdock.protocol.TaskResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TasksTest {
    private static final Task TASK = new Task.BackUpNotes("key", false);

    @TempDir
    Path folder;

    private final UUID id = UUID.randomUUID();
    private final AtomicInteger runs = new AtomicInteger();

    @Test
    void runsOnceHoweverOftenItIsSentAndKeepsTheResultUntilItIsAcknowledged() throws IOException {
        CountDownLatch finish = new CountDownLatch(1);
        Tasks.Performer work = task -> {
            runs.incrementAndGet();
            finish.await();
            return new TaskResult.Done();
        };
        Tasks first = boot(work);
        first.run(id, TASK);
        first.run(id, TASK);
        finish.countDown();
        awaitResult(first);

        Tasks second = boot(work);
        second.run(id, TASK);
        assertThat(second.unacknowledged()).containsExactly(new FromAgent.TaskFinished(id, new TaskResult.Done()));
        second.acknowledge(id);

        Tasks third = boot(work);
        third.run(id, TASK);
        eventually()
                .during(Duration.ofMillis(200))
                .until(() -> third.unacknowledged().isEmpty());
        assertThat(runs).hasValue(1);
    }

    @Test
    void runsAgainATaskThatTheAgentsDeathCutOff() throws IOException {
        boot(task -> new LinkedBlockingQueue<TaskResult>().take()).run(id, TASK);

        Tasks next = boot(task -> new TaskResult.Done());
        next.run(id, TASK);

        assertThat(awaitResult(next)).isEqualTo(new TaskResult.Done());
    }

    @Test
    void runsAgainATaskWhoseResultCannotBeRead() throws IOException {
        Files.writeString(folder.resolve(id + ".json"), "{\"taskId\":");

        Tasks next = boot(task -> new TaskResult.Done());
        next.run(id, TASK);

        assertThat(awaitResult(next)).isEqualTo(new TaskResult.Done());
    }

    @Test
    void anExceptionIsAResult() throws IOException {
        Tasks tasks = boot(task -> {
            throw new NoSuchFileException("/notes");
        });

        tasks.run(id, TASK);

        assertThat(awaitResult(tasks)).isEqualTo(new TaskResult.Failed("java.nio.file.NoSuchFileException: /notes"));
    }

    private Tasks boot(Tasks.Performer performer) throws IOException {
        return new Tasks(folder, performer, () -> {});
    }

    private static TaskResult awaitResult(Tasks tasks) {
        return eventually()
                .until(tasks::unacknowledged, results -> !results.isEmpty())
                .get(0)
                .result();
    }
}
