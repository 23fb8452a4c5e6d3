package dev.airdock.server.clusters;

import com.google.common.collect.Maps;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.engines.ClusterSecrets;
import dev.airdock.server.access.Actor;
import dev.airdock.server.agents.RowCache;
import dev.airdock.server.http.Refusal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Reads clusters. Callers authorise: this is what features share, not what users call. */
@Component
@Transactional(readOnly = true)
public class Clusters {
    private final ClusterRows rows;
    private final NodeRows nodes;
    private final Keyring keyring;
    private final ClusterVersions versions;
    private final RowCache<Cluster> cache = new RowCache<>();

    Clusters(ClusterRows rows, NodeRows nodes, Keyring keyring, ClusterVersions versions) {
        this.rows = rows;
        this.nodes = nodes;
        this.keyring = keyring;
        this.versions = versions;
    }

    /** The name that a typed {@code ?cluster=} narrows to. A blank one, as an empty field sends, is none. */
    public static @Nullable String narrowedTo(@Nullable String typed) {
        return typed == null || typed.isBlank() ? null : typed.strip();
    }

    public Optional<Cluster> find(UUID id) {
        return withIds(List.of(id)).stream().findFirst();
    }

    public Optional<Cluster> find(String name) {
        return withNames(List.of(name)).stream().findFirst();
    }

    public Cluster named(String name) {
        return find(name).orElseThrow(() -> unknown(name));
    }

    UUID id(String name) {
        return rows.findByName(name).orElseThrow(() -> unknown(name)).id;
    }

    public List<Cluster> all() {
        if (!mayUseCache()) {
            return uncached(rows.findAll());
        }
        // As a replica starts, all its watchers ask at once, and one decoding of the fleet serves them all.
        synchronized (cache) {
            return cached(versions.all());
        }
    }

    /** Those that exist, in no order. */
    public List<Cluster> withIds(Collection<UUID> ids) {
        return mayUseCache() ? cached(versions.of(ids)) : uncached(rows.findByIdIn(ids));
    }

    public Set<UUID> existing(Collection<UUID> ids) {
        return rows.findIds(ids);
    }

    /** Every cluster's name, for a caller that needs no more of them. */
    public Map<UUID, String> namesById() {
        return rows.findAllNames().stream().collect(Collectors.toMap(ClusterRows.Named::id, ClusterRows.Named::name));
    }

    /** The names of those that exist. */
    public List<String> names(Collection<UUID> ids) {
        return rows.findNames(ids);
    }

    public ClusterSecrets secrets(UUID id) {
        return keyring.open(rows.findById(id).orElseThrow());
    }

    List<Cluster> withNames(List<String> names) {
        return mayUseCache() ? cached(versions.named(names)) : uncached(rows.findByNameIn(names));
    }

    /** Those that the actor may see, whose names contain the search. */
    List<Cluster> after(Actor actor, String name, String search, Limit limit) {
        List<UUID> ids = rows.findAfter(name, search, actor.limited(), List.of(actor.clusterNames()), limit);
        // The database's order of names is the one that the next page goes on from.
        Map<UUID, Cluster> found = Maps.uniqueIndex(withIds(ids), Cluster::id);
        return ids.stream().flatMap(id -> Stream.ofNullable(found.get(id))).toList();
    }

    private static Refusal unknown(String name) {
        return Refusal.notFound("There is no cluster named '" + name + "'. List the clusters to see their names.");
    }

    /** A transaction that writes may hold changes that the database has yet to see. */
    private static boolean mayUseCache() {
        return TransactionSynchronizationManager.isCurrentTransactionReadOnly();
    }

    private List<Cluster> uncached(List<ClusterRow> clusters) {
        return join(clusters).stream().map(RowCache.Versioned::value).toList();
    }

    private List<Cluster> cached(List<RowCache.Version> wanted) {
        Map<UUID, Cluster> found = cache.get(wanted, this::read);
        return wanted.stream()
                .flatMap(version -> Stream.ofNullable(found.get(version.id())))
                .toList();
    }

    private List<RowCache.Versioned<Cluster>> read(List<UUID> ids) {
        return join(rows.findByIdIn(ids));
    }

    private List<RowCache.Versioned<Cluster>> join(List<ClusterRow> clusters) {
        Map<UUID, List<NodeRow>> byCluster =
                nodes
                        .findByClusterIdInOrderByPosition(
                                clusters.stream().map(row -> row.id).toList())
                        .stream()
                        .collect(Collectors.groupingBy(node -> node.clusterId));
        return clusters.stream()
                .map(row -> {
                    List<NodeRow> own = byCluster.getOrDefault(row.id, List.of());
                    return new RowCache.Versioned<>(row.id, ClusterVersions.of(row, own), row.toCluster(own));
                })
                .toList();
    }
}
