package dev.airdock.server.backups;

import dev.airdock.protocol.Wire;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.ClusterFilter;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.store.BackupStore;
import dev.airdock.store.Manifest;
import dev.airdock.store.Retention;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The database's index of the manifests in the bucket, which is the truth. Callers authorise. */
@Component
public class BackupIndex {
    private static final Logger LOG = LoggerFactory.getLogger(BackupIndex.class);
    private static final String LISTED = "select manifest, deleted_notes from backup where not deleted ";

    private final JdbcClient jdbc;
    private final BackupStore store;
    private final BackupSettings settings;

    BackupIndex(JdbcClient jdbc, BackupStore store, BackupSettings settings) {
        this.jdbc = jdbc;
        this.store = store;
        this.settings = settings;
    }

    static Refusal unknown(String id) {
        return Refusal.notFound("There is no backup '" + id + "'. List the backups to find its id.");
    }

    /** The bucket alone is enough: a new or rolled-back database learns of every backup in it. */
    @EventListener(ApplicationStartedEvent.class)
    void learnFromBucket() {
        for (Manifest manifest : store.findOthers(
                jdbc.sql("select id from backup").query(String.class).set())) {
            try {
                add(manifest);
            } catch (DataIntegrityViolationException e) {
                LOG.warn("The backup {} is not listed: {}", manifest.archiveKey(), e.getMessage());
            }
        }
    }

    public Manifest existing(String id) {
        return findManifest(id).orElseThrow(() -> unknown(id));
    }

    public Optional<Manifest> findManifest(String id) {
        return find(id).map(Retention.Entry::manifest);
    }

    /** The newest that has not been found damaged. */
    public Optional<Manifest> newestGood(UUID clusterId) {
        return jdbc.sql(LISTED + "and good and cluster_id = ? order by id desc limit 1")
                .param(clusterId)
                .query(BackupIndex::manifest)
                .optional();
    }

    Optional<Retention.Entry> find(String id) {
        return jdbc.sql(LISTED + "and id = ?")
                .param(id)
                .query(BackupIndex::entry)
                .optional();
    }

    /** The newest, good or not. */
    Optional<Manifest> newest(UUID clusterId) {
        return jdbc.sql(LISTED + "and cluster_id = ? order by id desc limit 1")
                .param(clusterId)
                .query(BackupIndex::manifest)
                .optional();
    }

    List<Retention.Entry> of(UUID clusterId) {
        return jdbc.sql(LISTED + "and cluster_id = ?")
                .param(clusterId)
                .query(BackupIndex::entry)
                .list();
    }

    List<Manifest> damaged() {
        return jdbc.sql(LISTED + "and not good").query(BackupIndex::manifest).list();
    }

    /** Those that the actor may see, newest first. */
    List<Retention.Entry> before(String id, Actor actor, @Nullable String cluster) {
        ClusterFilter filter = ClusterFilter.of(actor, cluster);
        return jdbc.sql(LISTED + "and id < :id and " + filter.on("cluster_name") + " order by id desc limit :most")
                .param("id", id)
                .param("names", filter.parameter())
                .param("most", Pages.LOOK_AHEAD.max())
                .query(BackupIndex::entry)
                .list();
    }

    /** A cluster's first backup also sets the day of its first check. */
    void add(Manifest manifest) {
        jdbc.sql("""
                        with listed as (
                            insert into backup (id, cluster_id, cluster_name, manifest)
                            values (:id, :clusterId, :cluster, cast(:manifest as jsonb)) on conflict do nothing)
                        insert into backup_check (cluster_id, due_at) values (:clusterId, :due) on conflict do nothing""")
                .param("id", manifest.id())
                .param("clusterId", manifest.clusterId())
                .param("cluster", manifest.cluster())
                .param("manifest", Wire.write(manifest))
                .param("due", Timestamp.from(manifest.createdAt().plus(settings.checkEvery())))
                .update();
    }

    void update(Manifest manifest) {
        jdbc.sql("update backup set manifest = cast(? as jsonb) where id = ?")
                .params(Wire.write(manifest), manifest.id())
                .update();
    }

    void setDeletedNotes(String id, int count) {
        jdbc.sql("update backup set deleted_notes = greatest(deleted_notes, ?) where id = ?")
                .params(count, id)
                .update();
    }

    static Manifest manifest(ResultSet row, int unused) throws SQLException {
        return Wire.read(row.getString("manifest"), Manifest.class);
    }

    private static Retention.Entry entry(ResultSet row, int number) throws SQLException {
        return new Retention.Entry(manifest(row, number), row.getInt("deleted_notes"));
    }
}
