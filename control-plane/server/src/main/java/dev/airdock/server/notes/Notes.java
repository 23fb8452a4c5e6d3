package dev.airdock.server.notes;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.NoteRef;
import dev.airdock.api.OperationView;
import dev.airdock.api.Page;
import dev.airdock.api.Role;
import dev.airdock.archive.InvalidNoteException;
import dev.airdock.archive.NoteFile;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.clusters.Fleet;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.operations.Intent;
import dev.airdock.server.operations.Operations;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** What users do with notes. Zeppelin holds them; the control plane keeps no copy. */
@Component
class Notes {
    /** Zeppelin has routes of its own by these two names. */
    private static final Pattern NOTE_ID = Pattern.compile("(?!search$|capabilities$)[\\w-]{1,128}");

    private final Audit audit;
    private final Fleet fleet;
    private final Clusters clusters;
    private final Operations operations;

    Notes(Audit audit, Fleet fleet, Clusters clusters, Operations operations) {
        this.audit = audit;
        this.fleet = fleet;
        this.clusters = clusters;
        this.operations = operations;
    }

    NoteRef importNote(Actor actor, String cluster, @Nullable String givenPath, byte[] file) {
        audit.act(actor, Role.ANALYST, "import notes", cluster, givenPath == null ? "" : "path=" + givenPath);
        ZeppelinClient zeppelin = zeppelin(cluster);
        NoteFile note = parse(file);
        String name = givenPath == null ? note.name() : givenPath;
        if (name == null) {
            throw Refusal.invalid(
                    "path", null, "The note has no name of its own.", "Give a path such as /reports/sales.");
        }
        String path = NotePath.of(name);
        if (zeppelin.list().stream().anyMatch(other -> other.path().equals(path))) {
            throw Refusal.conflict("There is a note at " + path + " already. Give another path, or delete that note.");
        }
        return new NoteRef(zeppelin.importNote(path, note.toImportJson()), path);
    }

    Page<NoteRef> list(Actor actor, String cluster, @Nullable String pageToken) {
        audit.read(actor, Role.VIEWER, "list notes", cluster);
        Function<NoteRef, String> key = note -> note.path() + "\n" + note.id();
        String after = Pages.after(pageToken, "");
        List<NoteRef> following = zeppelin(cluster).list().stream()
                .filter(note -> key.apply(note).compareTo(after) > 0)
                .sorted(Comparator.comparing(key))
                .toList();
        return Pages.of(following, key, Function.identity());
    }

    JsonNode get(Actor actor, String cluster, String id) {
        audit.read(actor, Role.ANALYST, "read notes", cluster);
        return existing(zeppelin(cluster), id);
    }

    void delete(Actor actor, String cluster, String id) {
        audit.act(actor, Role.ANALYST, "delete notes", cluster, "note=" + id);
        ZeppelinClient zeppelin = zeppelin(cluster);
        // Asked of the list, since a note that is too damaged to open can still be deleted.
        if (zeppelin.list().stream().noneMatch(note -> note.id().equals(id))) {
            throw unknown(id);
        }
        zeppelin.delete(id);
    }

    OperationView run(Actor actor, String name, String id) {
        audit.act(actor, Role.ANALYST, "run notes", name, "note=" + id);
        Cluster cluster = fleet.withNotebooks(name);
        existing(ZeppelinClient.of(cluster, clusters), id);
        String lane = "note/" + cluster.id() + "/" + id;
        return operations.submit(actor, new Intent(NoteRun.KIND, cluster.id(), name, lane, new NoteRun.Request(id)));
    }

    private ZeppelinClient zeppelin(String cluster) {
        return ZeppelinClient.of(fleet.withNotebooks(cluster), clusters);
    }

    private static JsonNode existing(ZeppelinClient zeppelin, String id) {
        return Optional.of(id)
                .filter(NOTE_ID.asMatchPredicate())
                .flatMap(zeppelin::find)
                .orElseThrow(() -> unknown(id));
    }

    private static NoteFile parse(byte[] file) {
        try {
            return NoteFile.parse(file);
        } catch (InvalidNoteException e) {
            throw new Refusal(HttpStatus.BAD_REQUEST, requireNonNull(e.getMessage()));
        }
    }

    private static Refusal unknown(String id) {
        return Refusal.notFound("The cluster has no note with the id '" + id + "'. List its notes to find the id.");
    }
}
