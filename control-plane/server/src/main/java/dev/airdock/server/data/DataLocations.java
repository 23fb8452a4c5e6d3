package dev.airdock.server.data;

import dev.airdock.api.DataLocationView;
import dev.airdock.api.Page;
import dev.airdock.api.Role;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.data.DataBucket;
import dev.airdock.core.data.DataLocation;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.http.Pages;
import dev.airdock.server.storage.DataStore;
import dev.airdock.store.Folders;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Where clusters keep their data. No table holds these: a deleted cluster's is known by its folder in the bucket. */
@Component
public class DataLocations {
    private static final int FOLDERS_AT_ONCE = 1000;

    private final Audit audit;
    private final Clusters clusters;
    private final DataBucket bucket;
    private final DataStore store;

    DataLocations(Audit audit, Clusters clusters, DataBucket bucket, DataStore store) {
        this.audit = audit;
        this.clusters = clusters;
        this.bucket = bucket;
        this.store = store;
    }

    /** Callers authorise. */
    public DataLocation of(Cluster cluster) {
        return bucket.locationOf(cluster.name(), cluster.id());
    }

    /** Those of the clusters that exist, and of the deleted ones that left files. */
    public Page<DataLocationView> list(Actor actor, @Nullable String cluster, @Nullable String pageToken) {
        String only = cluster == null || cluster.isEmpty() ? null : cluster;
        audit.read(actor, Role.VIEWER, "list data locations", only);
        String after = Pages.after(pageToken, "");
        if (only != null && !DataFiles.isFitForAListing(only)) {
            return new Page<>(List.of(), null);
        }
        Map<String, DataLocationView> byFolder = new TreeMap<>();
        String token = null;
        do {
            Folders.Listing page =
                    store.objects().folders().list(only == null ? "" : only + ".", false, token, FOLDERS_AT_ONCE);
            page.entries().stream()
                    .filter(entry -> entry.key().endsWith("/"))
                    .flatMap(entry -> DataLocation.in(bucket, entry.key().replace("/", "")).stream())
                    .forEach(found -> byFolder.put(found.folder(), view(found, true)));
            token = page.next();
        } while (token != null);
        clusters.namesById().forEach((id, name) -> {
            DataLocation live = bucket.locationOf(name, id);
            byFolder.put(live.folder(), view(live, false));
        });
        return Pages.of(
                byFolder.values().stream()
                        .filter(view -> actor.sees(view.cluster())
                                && (only == null || only.equals(view.cluster()))
                                && view.uri().compareTo(after) > 0)
                        .limit(Pages.LOOK_AHEAD.max())
                        .toList(),
                DataLocationView::uri,
                page -> page);
    }

    public DataLocationView get(Actor actor, String name) {
        DataLocation location = toRead(actor, name, "browse data");
        return view(location, isOfDeletedCluster(location));
    }

    DataLocation toRead(Actor actor, String name, String action) {
        Optional<DataLocation> folder = DataLocation.in(bucket, name);
        audit.read(actor, roleFor(folder), action, clusterOf(folder, name));
        return folder.orElseGet(() -> of(clusters.named(name)));
    }

    DataLocation toAct(Actor actor, String name, String action, String detail) {
        Optional<DataLocation> folder = DataLocation.in(bucket, name);
        String where = folder.isPresent() ? "location=" + name + " " : "";
        audit.act(actor, roleFor(folder), action, clusterOf(folder, name), where + detail);
        return folder.orElseGet(() -> of(clusters.named(name)));
    }

    boolean isOfDeletedCluster(DataLocation location) {
        return clusters.names(List.of(location.clusterId())).stream().noneMatch(location.clusterName()::equals);
    }

    /** An analyst's notes can read the location anyway. Those of a later namesake could not, so that takes more. */
    private Role roleFor(Optional<DataLocation> folder) {
        return folder.filter(this::isOfDeletedCluster).isPresent() ? Role.OPERATOR : Role.ANALYST;
    }

    private static String clusterOf(Optional<DataLocation> folder, String name) {
        return folder.map(DataLocation::clusterName).orElse(name);
    }

    private static DataLocationView view(DataLocation location, boolean deleted) {
        String name = deleted ? location.folder() : location.clusterName();
        return new DataLocationView(name, location.clusterName(), deleted, location.uri());
    }
}
