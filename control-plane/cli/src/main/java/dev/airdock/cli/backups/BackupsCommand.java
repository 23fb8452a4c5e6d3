package dev.airdock.cli.backups;

import dev.airdock.api.BackupView;
import dev.airdock.api.OperationView;
import dev.airdock.api.RestoreRequest;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.session.LongWork;
import dev.airdock.cli.session.Session;
import dev.airdock.cli.terminal.Failure;
import dev.airdock.cli.terminal.Table;
import dev.airdock.cli.terminal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "backups", description = "Take, list, download, restore and delete backups of notebooks.")
public final class BackupsCommand {
    private final Session session;

    public BackupsCommand(Session session) {
        this.session = session;
    }

    @Command(name = "create", description = "Back up a cluster's notebooks now.")
    void create(@Parameters(paramLabel = "CLUSTER") String cluster, @Mixin LongWork work) throws InterruptedException {
        work.run(
                session,
                Request.post("clusters", cluster, "backups"),
                done -> "Backed up " + noteCount(done) + " as " + done.result().get("backupId") + "."
                        + unreadable(done));
    }

    @Command(name = "list", description = "List backups, those of deleted clusters too.")
    void list(
            @Parameters(paramLabel = "CLUSTER", arity = "0..1", description = "Default: all.") @Nullable
                    String cluster) {
        Table table = new Table("ID", "CLUSTER", "CREATED", "NOTES", "UNREADABLE", "BYTES");
        session.printList(
                Request.get("backups").query("cluster", cluster),
                BackupView.class,
                "No backups.",
                table,
                backup -> table.row(
                        backup.id(),
                        backup.cluster(),
                        Text.time(backup.createdAt()),
                        backup.noteCount(),
                        backup.unreadable().size(),
                        backup.bytes()));
    }

    @Command(name = "download", description = "Save a backup as a zip file.")
    void download(
            @Parameters(paramLabel = "ID") String id,
            @Option(
                            names = {"-f", "--file"},
                            paramLabel = "ZIP",
                            description = "A new file. Default: ID.zip.")
                    @Nullable
                    Path file) {
        JsonNode json = session.api().send(Request.get("backups", id));
        Path target = file != null ? file : Path.of(id + ".zip");
        if (Files.exists(target)) {
            throw new Failure(target + " exists already. Remove it, or name a new file with --file.");
        }
        try {
            save(Json.as(json, BackupView.class), target);
        } catch (IOException e) {
            throw new Failure("Cannot save " + target + ": " + Failure.reason(e) + ".", e);
        }
        session.print(json, () -> "Saved " + target + ".");
    }

    @Command(name = "restore", description = "Restore a whole backup to a cluster, after backing up what it has now.")
    void restore(
            @Parameters(paramLabel = "CLUSTER") String cluster,
            @Parameters(paramLabel = "ID") String id,
            @Mixin LongWork work)
            throws InterruptedException {
        work.run(
                session,
                Request.post("clusters", cluster, "restores").json(new RestoreRequest(id, null)),
                done -> "Restored " + noteCount(done) + " to " + cluster + ". What it had before is in the backup "
                        + done.result().get("previousBackupId") + "." + unreadable(done));
    }

    @Command(name = "delete", description = "Delete a backup.")
    void delete(@Parameters(paramLabel = "ID") String id) {
        session.api().send(Request.delete("backups", id));
        session.printDone("Deleted the backup " + id + ".");
    }

    /** The file gets its name only when it is whole. */
    private void save(BackupView backup, Path target) throws IOException {
        Path draft = Files.createTempFile(target.toAbsolutePath().getParent(), ".airdock", ".zip");
        try {
            try (InputStream archive = session.api().open(Request.get("backups", backup.id(), "archive"));
                    OutputStream out = Files.newOutputStream(draft)) {
                long bytes = archive.transferTo(out);
                if (bytes != backup.bytes()) {
                    throw new Failure("The download gave " + bytes + " bytes of " + backup.bytes() + ". Try again.");
                }
            }
            Files.move(draft, target);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static String noteCount(OperationView done) {
        return Text.count(Json.of(done.result()).path("noteCount").asLong(), "note");
    }

    private static String unreadable(OperationView done) {
        return done.result().get("unreadable") instanceof List<?> files && !files.isEmpty()
                ? "\nThese files are not valid notes; the backup holds their bytes: " + Text.list(files)
                : "";
    }
}
