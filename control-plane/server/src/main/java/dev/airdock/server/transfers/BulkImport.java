package dev.airdock.server.transfers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.airdock.api.ImportOutcome;
import dev.airdock.api.ImportOutcome.State;
import dev.airdock.archive.formats.InvalidNoteException;
import dev.airdock.archive.formats.NoteFile;
import dev.airdock.archive.uploads.FileName;
import dev.airdock.archive.uploads.UploadedFile;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.http.Room;
import dev.airdock.server.notes.NotePath;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/**
 * Imports an upload's files in turn, and writes an {@link dev.airdock.api.ImportReport} as it goes. That shows the
 * client progress, keeps a proxy from closing an idle connection, and ends the import when the client leaves.
 */
final class BulkImport {
    private static final JsonMapper JSON = JsonMapper.shared();

    private final Destination destination;
    private final Placer placer;
    private final String folder;

    BulkImport(Destination destination, String folder) {
        this.destination = destination;
        this.placer = new Placer(destination);
        this.folder = folder;
    }

    void run(List<UploadedFile> files, HttpServletResponse reply) throws IOException {
        reply.setContentType(MediaType.APPLICATION_JSON_VALUE);
        OutputStream out = reply.getOutputStream();
        writeLine(out, "{\"total\":" + files.size() + ",\"items\":[");
        String error = null;
        try {
            String separator = "";
            for (UploadedFile file : files) {
                writeLine(out, separator + JSON.writeValueAsString(inTurn(file)));
                separator = ",";
            }
        } catch (Refusal outage) {
            error = outage.getMessage() + " Importing again adds only the notes that are missing.";
        }
        writeLine(out, "],\"error\":" + JSON.writeValueAsString(error) + "}");
    }

    private ImportOutcome inTurn(UploadedFile file) throws IOException {
        try (Room.Stay unused = Imports.READING.enter(file.size())) {
            return outcome(file);
        }
    }

    /** Throws only if Zeppelin is out of reach, which would fail every other file too. */
    private ImportOutcome outcome(UploadedFile file) throws IOException {
        try {
            return file.read()
                    .map(note -> imported(file.fileName(), note))
                    .orElseGet(() -> without(file, State.IGNORED, "It is not a note."));
        } catch (InvalidNoteException | Refusal failure) {
            if (failure instanceof Refusal refusal && refusal.status() == HttpStatus.SERVICE_UNAVAILABLE) {
                throw refusal;
            }
            return without(file, State.FAILED, requireNonNull(failure.getMessage()));
        }
    }

    private ImportOutcome imported(FileName file, NoteFile note) {
        String own = file.pathOf(note);
        String wanted = folder + (own.isBlank() ? "Untitled" : own);
        String path = NotePath.nearest(wanted);
        List<ImportOutcome.Blocked> blocked = destination.blocked(note);
        Placer.Placed placed = placer.place(path, note);
        List<String> remarks = new ArrayList<>(Remarks.on(note, wanted, path));
        if (file.leadsOutside()) {
            remarks.add("The file's name leads outside the upload with '..', which is left out of the path.");
        }
        Charset assumed = file.legacyEncoding();
        if (assumed != null) {
            remarks.add("The zip does not say how this file's name is encoded, so it was read as " + assumed.name()
                    + ". If the path is garbled, import again with the encoding of the computer that made the zip.");
        }
        if (!placed.note().path().equals(path)) {
            remarks.add("A different note is at " + path + ", so this one is beside it.");
        }
        State state = placed.added() ? State.IMPORTED : State.PRESENT;
        return new ImportOutcome(
                file.text(), state, placed.note().id(), placed.note().path(), remarks, blocked);
    }

    private static ImportOutcome without(UploadedFile file, State state, String reason) {
        return new ImportOutcome(file.name(), state, null, null, List.of(reason), List.of());
    }

    private static void writeLine(OutputStream out, String line) throws IOException {
        out.write((line + "\n").getBytes(UTF_8));
        out.flush();
    }
}
