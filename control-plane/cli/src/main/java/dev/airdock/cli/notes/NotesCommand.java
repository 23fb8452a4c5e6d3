package dev.airdock.cli.notes;

import dev.airdock.api.NoteRef;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.session.LongWork;
import dev.airdock.cli.session.Session;
import dev.airdock.cli.terminal.Table;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "notes", description = "Import, read, run and delete a cluster's Zeppelin notes.")
public final class NotesCommand {
    private static final int FILE_LIMIT_MIB = 128;
    private static final String NOTE = "The note's id or path.";

    private final Session session;

    public NotesCommand(Session session) {
        this.session = session;
    }

    @Command(name = "import", description = "Import a note that Zeppelin exported.")
    void importNote(
            @Parameters(paramLabel = "CLUSTER") String cluster,
            @Parameters(paramLabel = "FILE", description = "A .zpln or note.json; - is standard input.") Path file,
            @Option(names = "--path", paramLabel = "/A/B", description = "Where to put it. Default: its own name.")
                    @Nullable
                    String path) {
        byte[] bytes = session.terminal().read(file, FILE_LIMIT_MIB);
        Notes notes = notes(cluster);
        JsonNode json = notes.api().send(notes.importing(bytes, path));
        NoteRef note = Json.as(json, NoteRef.class);
        session.print(json, () -> "Imported " + note.path() + " as " + note.id() + ".");
    }

    @Command(name = "list", description = "List the notes.")
    void list(@Parameters(paramLabel = "CLUSTER") String cluster) {
        Table table = new Table("ID", "PATH");
        session.printList(
                notes(cluster).listing(), NoteRef.class, "No notes.", table, note -> table.row(note.id(), note.path()));
    }

    @Command(name = "get", description = "Print a note with its last results. Its JSON is a .zpln file.")
    void get(
            @Parameters(paramLabel = "CLUSTER") String cluster,
            @Parameters(paramLabel = "NOTE", description = NOTE) String name) {
        Notes notes = notes(cluster);
        JsonNode note = notes.get(notes.require(name));
        session.print(note, () -> NoteText.whole(note));
    }

    @Command(name = "run", description = "Run every paragraph, and print the results.")
    void run(
            @Parameters(paramLabel = "CLUSTER") String cluster,
            @Parameters(paramLabel = "NOTE", description = NOTE) String name,
            @Mixin LongWork work)
            throws InterruptedException {
        Notes notes = notes(cluster);
        NoteRef note = notes.require(name);
        work.run(session, notes.running(note), operation -> NoteText.results(notes.get(note)));
    }

    @Command(name = "delete", description = "Delete a note.")
    void delete(
            @Parameters(paramLabel = "CLUSTER") String cluster,
            @Parameters(paramLabel = "NOTE", description = NOTE) String name) {
        Notes notes = notes(cluster);
        NoteRef note = notes.require(name);
        notes.api().send(notes.deleting(note));
        session.printDone("Deleted " + note.path() + ".");
    }

    private Notes notes(String cluster) {
        return new Notes(session.api(), cluster);
    }
}
