package dev.airdock.store;

import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Backups in the bucket: {@code backups/CLUSTER_ID/BACKUP_ID.zip}, with the manifest beside it as {@code .json}. */
public final class BackupStore {
    private static final System.Logger LOG = System.getLogger(BackupStore.class.getName());
    private static final Pattern MANIFEST_KEY = Pattern.compile("backups/[^/]+/([^/]+)\\.json");
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    private final ObjectStore objects;

    public BackupStore(ObjectStore objects) {
        this.objects = objects;
    }

    public static String archiveKey(UUID clusterId, String backupId) {
        return key(clusterId, backupId, "zip");
    }

    /** Call it only once the zip is whole. */
    public void commit(Manifest manifest) {
        objects.put(manifestKey(manifest), JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
    }

    public Optional<InputStream> openArchive(Manifest manifest) {
        return objects.open(manifest.archiveKey());
    }

    /** The manifest goes first, so that no backup is ever listed without its zip. */
    public void delete(Manifest manifest) {
        objects.delete(manifestKey(manifest));
        objects.delete(manifest.archiveKey());
    }

    /** The backups in the bucket that are not among the known ids. One that cannot be read does not hide the rest. */
    public List<Manifest> findOthers(Set<String> knownIds) {
        return objects.keys("backups/")
                .map(MANIFEST_KEY::matcher)
                .filter(key -> key.matches() && !knownIds.contains(key.group(1)))
                .flatMap(key -> read(key.group()).stream())
                .toList();
    }

    private Optional<Manifest> read(String key) {
        try {
            Optional<Manifest> manifest = objects.open(key).map(json -> JSON.readValue(json, Manifest.class));
            if (manifest.isPresent() && manifest.get().formatVersion() > Manifest.FORMAT_VERSION) {
                LOG.log(System.Logger.Level.WARNING, "{0} was written by a newer Airdock, and is not listed", key);
                return Optional.empty();
            }
            return manifest;
        } catch (JacksonException e) {
            LOG.log(System.Logger.Level.WARNING, "{0} is not a manifest: {1}", key, e.getOriginalMessage());
            return Optional.empty();
        }
    }

    private static String manifestKey(Manifest manifest) {
        return key(manifest.clusterId(), manifest.id(), "json");
    }

    private static String key(UUID clusterId, String backupId, String extension) {
        return "backups/" + clusterId + "/" + backupId + "." + extension;
    }
}
