package dev.airdock.server.transfers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.api.ImportReport;
import dev.airdock.api.NoteRef;
import dev.airdock.api.Role;
import dev.airdock.archive.formats.NoteFile;
import dev.airdock.archive.uploads.FileName;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.Fleet;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.notes.NotePath;
import dev.airdock.server.notes.NoteRight;
import dev.airdock.server.notes.ZeppelinClient;
import dev.airdock.server.notes.ZeppelinNote;
import dev.airdock.server.notes.Zeppelins;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Exports the notes that the acting user may read. */
@Component
public class Exports {
    /** A folder on disk, since {@code /tmp} is often memory. */
    static final String SCRATCH = "${airdock.runtimes.scratch:/var/tmp}";

    private static final String ACTION = "export notes";

    private final Audit audit;
    private final Fleet fleet;
    private final Zeppelins zeppelins;
    private final Path scratch;

    Exports(Audit audit, Fleet fleet, Zeppelins zeppelins, @Value(SCRATCH) String scratch) {
        this.audit = audit;
        this.fleet = fleet;
        this.zeppelins = zeppelins;
        this.scratch = Path.of(scratch);
    }

    /** The format is {@code zpln} or {@code ipynb}. */
    public void one(Actor actor, String cluster, String id, String format, HttpServletResponse reply)
            throws IOException {
        audit.act(actor, Role.ANALYST, ACTION, cluster, "note=" + id);
        if (!format.equalsIgnoreCase("zpln") && !format.equalsIgnoreCase("ipynb")) {
            throw Refusal.invalid("format", format, "There is no such format.", "Use zpln or ipynb.");
        }
        ZeppelinClient zeppelin = zeppelins.as(actor, cluster);
        ZeppelinNote note = zeppelin.note(id);
        note.require(NoteRight.READ);
        NoteRef listed = note.requireListed();
        if (format.equalsIgnoreCase("ipynb")) {
            byte[] notebook = NoteFile.of(note.read()).toJupyter();
            attach(reply, listed.fileName("ipynb"), "application/x-ipynb+json").write(notebook);
            return;
        }
        try (FetchedNote fetched = new FetchedNote(scratch)) {
            fetched.fetch(zeppelin, id);
            fetched.writeTo(attach(reply, listed.fileName("zpln"), MediaType.APPLICATION_OCTET_STREAM_VALUE));
        }
    }

    /** A zip that is laid out as Zeppelin's own folder of notes. */
    public void all(Actor actor, String name, HttpServletResponse reply) throws IOException {
        audit.act(actor, Role.ANALYST, ACTION, name, "");
        Supplier<ZeppelinClient> zeppelin = zeppelins.lasting(actor, fleet.withNotebooks(name));
        List<NoteRef> notes = zeppelin.get().list();
        try (NoteRelay relay = new NoteRelay(zeppelin, notes, scratch)) {
            ZipArchiveOutputStream zip =
                    new ZipArchiveOutputStream(attach(reply, name + "-notes.zip", "application/zip"));
            zip.setLevel(Deflater.BEST_SPEED);
            reply.flushBuffer();
            List<String> left = new ArrayList<>();
            for (NoteRef note : notes) {
                try {
                    FetchedNote fetched = relay.next();
                    // A path that was made in Zeppelin may hold what would lead an unzip elsewhere.
                    String entry = FileName.NOTEBOOK + NotePath.nearest(note.path()) + "_" + note.id() + ".zpln";
                    begin(zip, entry);
                    fetched.writeTo(zip);
                    zip.closeArchiveEntry();
                } catch (Refusal refusal) {
                    if (refusal.status() == HttpStatus.SERVICE_UNAVAILABLE) {
                        throw refusal;
                    }
                    left.add(note.path() + " (" + note.id()
                            + ") could not be read. A backup keeps its file as it is.\n");
                }
            }
            if (!left.isEmpty()) {
                begin(zip, ImportReport.NOT_EXPORTED);
                zip.write(String.join("", left).getBytes(UTF_8));
                zip.closeArchiveEntry();
            }
            // Not in a finally: a zip that lacks notes must not get the ending that makes it look whole.
            zip.close();
        }
    }

    private static void begin(ZipArchiveOutputStream zip, String name) throws IOException {
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        // Without a Unix mode, unzip takes a name for MS-DOS text and garbles it.
        entry.setUnixMode(UnixStat.FILE_FLAG | UnixStat.DEFAULT_FILE_PERM);
        zip.putArchiveEntry(entry);
    }

    private static OutputStream attach(HttpServletResponse reply, String name, String type) throws IOException {
        reply.setContentType(type);
        reply.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment().filename(name, UTF_8).build().toString());
        return reply.getOutputStream();
    }
}
