package dev.airdock.server.libraries;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.api.LibraryRequest;
import dev.airdock.api.OperationView;
import dev.airdock.api.Role;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.ClusterChanges;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.files.StoredFile;
import dev.airdock.server.files.Uploads;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.libraries.sources.Sources;
import dev.airdock.server.operations.Operations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/**
 * Attaches and removes libraries. A null cluster stands for all of them, later ones too. A library runs inside
 * everyone's notes and jobs, so it takes an operator, and for all clusters an admin.
 */
@Component
@Transactional
public class Libraries {
    private final Audit audit;
    private final Clusters clusters;
    private final ClusterChanges changes;
    private final Operations operations;
    private final Uploads uploads;
    private final LibraryRows rows;
    private final LibrarySets sets;

    Libraries(
            Audit audit,
            Clusters clusters,
            ClusterChanges changes,
            Operations operations,
            Uploads uploads,
            LibraryRows rows,
            LibrarySets sets) {
        this.audit = audit;
        this.clusters = clusters;
        this.changes = changes;
        this.operations = operations;
        this.uploads = uploads;
        this.rows = rows;
        this.sets = sets;
    }

    public static Role changing(@Nullable String cluster) {
        return cluster == null ? Role.ADMIN : Role.OPERATOR;
    }

    /** The operation fails if any of these does. Each stays attached, with its state, whatever the others do. */
    public OperationView add(Actor actor, @Nullable String name, LibraryRequest request) {
        audit.read(actor, changing(name), "attach libraries", name);
        Map<Wish, Sources> wishes = Wishes.of(request, uri -> uploads.find(actor, uri));
        String names = wishes.keySet().stream().map(Wish::name).collect(Collectors.joining(", "));
        audit.act(actor, changing(name), "attach libraries", name, names);
        Cluster cluster = locked(name);
        if (cluster != null && !Bases.takesLibraries(cluster)) {
            throw Refusal.conflict(
                    "The cluster '" + name + "' runs neither Spark nor Zeppelin, so it takes no libraries.");
        }
        UUID clusterId = idOf(cluster);
        List<Long> ids = new ArrayList<>();
        wishes.forEach((wish, sources) -> {
            long id = rows.put(clusterId, wish, sources, actor);
            uploads.keep(
                    holder(id),
                    clusterId,
                    Stream.ofNullable(wish.upload()).map(StoredFile::uri).toList());
            ids.add(id);
        });
        if (rows.count(clusterId) > Wishes.MOST) {
            throw Wishes.tooMany();
        }
        return operations.submit(actor, LibraryOperation.intent(cluster, ids));
    }

    public OperationView remove(Actor actor, @Nullable String name, long id) {
        audit.read(actor, changing(name), "remove libraries", name);
        Cluster cluster = locked(name);
        Library library = rows.given(idOf(cluster)).stream()
                .filter(given -> given.id() == id)
                .findFirst()
                .orElseThrow(
                        () -> Refusal.notFound("There is no library " + id + " here. List them to see their ids."));
        if (cluster != null && library.clusterId() == null) {
            throw Refusal.conflict(library.wish().name() + " is attached to all clusters. An admin can remove it from"
                    + " all, and a version of the cluster's own takes its place.");
        }
        audit.act(
                actor, changing(name), "remove libraries", name, library.wish().name());
        rows.delete(id);
        uploads.release(holder(id));
        return operations.submit(actor, LibraryOperation.intent(cluster, List.of()));
    }

    /** Resolves those that have failed again. */
    public OperationView retry(Actor actor, @Nullable String name) {
        audit.act(actor, changing(name), "resolve libraries again", name, "");
        Cluster cluster = locked(name);
        sets.reopen(idOf(cluster));
        return resolveAll(actor, cluster);
    }

    boolean isResolvingForAll() {
        return !operations.runningIn(LibraryOperation.lane(null)).isEmpty();
    }

    /** For a cluster that has changed under its libraries. An operation that runs already will see to it. */
    void catchUp(String name) {
        changes.lock(name);
        clusters.find(name)
                .filter(cluster -> operations
                        .runningIn(LibraryOperation.lane(cluster.id()))
                        .isEmpty())
                .ifPresent(cluster -> resolveAll(Actor.SYSTEM, cluster));
    }

    private OperationView resolveAll(Actor actor, @Nullable Cluster cluster) {
        List<Long> ids = rows.given(idOf(cluster)).stream().map(Library::id).toList();
        return operations.submit(actor, LibraryOperation.intent(cluster, ids));
    }

    private @Nullable Cluster locked(@Nullable String name) {
        changes.lock(requireNonNullElse(name, "(all)"));
        return name == null ? null : clusters.named(name);
    }

    private static @Nullable UUID idOf(@Nullable Cluster cluster) {
        return cluster == null ? null : cluster.id();
    }

    private static String holder(long id) {
        return "library " + id;
    }
}
