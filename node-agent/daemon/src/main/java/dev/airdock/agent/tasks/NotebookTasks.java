package dev.airdock.agent.tasks;

import static java.util.Objects.requireNonNull;

import dev.airdock.agent.objects.ObjectStore;
import dev.airdock.agent.services.Supervisor;
import dev.airdock.archive.BackupWriter;
import dev.airdock.archive.NoteTally;
import dev.airdock.archive.NotebookFolders;
import dev.airdock.archive.Restore;
import dev.airdock.processes.PrivateFile;
import dev.airdock.protocol.NodeLayout;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.Task;
import dev.airdock.protocol.TaskResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import org.apache.commons.codec.digest.DigestUtils;

/** Backs the notebooks up and restores them, one task at a time. */
public final class NotebookTasks {
    private static final Duration ZEPPELIN_START_LIMIT = Duration.ofMinutes(3);

    private final NotebookFolders folders;
    private final ObjectStore store;
    private final Supervisor supervisor;

    /** One name serves every task, so a zip that a killed agent left behind does not stay for good. */
    private final Path zip;

    public NotebookTasks(NodeLayout layout, ObjectStore store, Supervisor supervisor) {
        this.folders = new NotebookFolders(Path.of(layout.notebooks()), Path.of(layout.notebookSettings()));
        this.store = store;
        this.supervisor = supervisor;
        this.zip = Path.of(layout.agent(), "transfer", "notebooks.zip");
    }

    public synchronized TaskResult backUp(Task.BackUpNotes task) throws IOException, InterruptedException {
        PrivateFile.makeFolder(requireNonNull(zip.getParent()));
        try {
            NoteTally tally = BackupWriter.write(folders, zip);
            String sha256 = new DigestUtils(DigestUtils.getSha256Digest()).digestAsHex(zip);
            store.upload(task.key(), zip);
            return new TaskResult.BackedUp(sha256, Files.size(zip), tally.noteCount(), tally.unreadable());
        } finally {
            Files.deleteIfExists(zip);
        }
    }

    public synchronized TaskResult restore(Task.RestoreNotes task) throws Exception {
        PrivateFile.makeFolder(requireNonNull(zip.getParent()));
        try {
            store.download(
                    task.key(),
                    task.sha256(),
                    content -> Files.copy(content, zip, StandardCopyOption.REPLACE_EXISTING));
            try (Restore restore = Restore.prepare(zip, task.noteIds())) {
                // Zeppelin reads permissions only when it starts, and would write its own over the restored ones.
                supervisor.whileStopped(Service.ZEPPELIN, () -> restore.applyTo(folders));
                supervisor.awaitServing(Service.ZEPPELIN, ZEPPELIN_START_LIMIT);
                return new TaskResult.Restored(
                        restore.tally().noteCount(), restore.tally().unreadable());
            }
        } finally {
            Files.deleteIfExists(zip);
        }
    }
}
