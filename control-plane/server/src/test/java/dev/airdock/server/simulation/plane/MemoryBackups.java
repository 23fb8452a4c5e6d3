package dev.airdock.server.simulation.plane;

import dev.airdock.store.Manifest;
import dev.airdock.store.Retention;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** Stands in for the index of one cluster's backups, their claims and the bucket. No backup expires. */
final class MemoryBackups {
    private final TreeMap<String, Manifest> manifests = new TreeMap<>();

    /** The keys of the archives that are listed, and so can be restored. */
    List<String> archives() {
        return manifests.values().stream().map(Manifest::archiveKey).toList();
    }

    List<String> ids() {
        return List.copyOf(manifests.keySet());
    }

    void add(Manifest manifest) {
        manifests.putIfAbsent(manifest.id(), manifest);
    }

    Manifest existing(String id) {
        return findManifest(id).orElseThrow();
    }

    Optional<Manifest> findManifest(String id) {
        return Optional.ofNullable(manifests.get(id));
    }

    Optional<Retention.Entry> find(String id) {
        return findManifest(id).map(manifest -> new Retention.Entry(manifest, 0));
    }

    Optional<Manifest> newestGood(UUID clusterId) {
        return Optional.ofNullable(manifests.lastEntry()).map(Map.Entry::getValue);
    }

    /** Neither a cluster's backups that might expire, nor a backup's notes by name. */
    List<Object> of(Object clusterOrBackup) {
        return List.of();
    }

    Set<String> unlistUnclaimed(Set<String> ids) {
        return Set.of();
    }

    int deletedBetween(Manifest earlier, Manifest later) {
        return 0;
    }

    String urlToGet(String key) {
        return "https://bucket.invalid/" + key;
    }
}
