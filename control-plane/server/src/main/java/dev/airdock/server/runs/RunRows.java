package dev.airdock.server.runs;

import dev.airdock.api.NoteRef;
import dev.airdock.api.Role;
import dev.airdock.api.RunRequest;
import dev.airdock.api.RunState;
import dev.airdock.protocol.Wire;
import dev.airdock.server.access.Actor;
import dev.airdock.server.files.StoredFile;
import dev.airdock.server.http.Pages;
import dev.airdock.server.signals.Locks;
import dev.airdock.server.vault.Vault;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of runs. */
@Component
class RunRows {
    /** @param note null for a jar or a Python file */
    record Draft(
            UUID clusterId,
            @Nullable Long jobId,
            String name,
            RunRequest request,
            @Nullable NoteRef note,
            Actor actor) {

        /** Whether it can stand in line at once. */
        boolean isPrepared() {
            return request.work().packages().isEmpty();
        }
    }

    private final JdbcClient jdbc;
    private final Vault vault;

    RunRows(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    /**
     * Until the transaction ends, no other run of the cluster is added or given room. Runs and their operations are
     * therefore in the same order.
     */
    void lock(UUID clusterId) {
        Locks.hold(jdbc, "runs/" + clusterId);
    }

    Run add(Draft draft, UUID operationId, boolean inLine, Instant now) {
        NoteRef note = draft.note();
        return jdbc.sql("""
                        insert into run (cluster_id, job_id, name, sealed_request, note_id, note_path, streaming,
                                         requested_by, role, operation_id, state, prepared, in_line, created_at)
                        values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'QUEUED', ?, ?, ?) returning *""")
                .params(Arrays.asList(
                        draft.clusterId(),
                        draft.jobId(),
                        draft.name(),
                        vault.seal(draft.request(), operationId),
                        note == null ? null : note.id(),
                        note == null ? null : note.path(),
                        Boolean.TRUE.equals(draft.request().streaming()),
                        draft.actor().name(),
                        draft.actor().role().name(),
                        operationId,
                        draft.isPrepared(),
                        inLine,
                        Timestamp.from(now)))
                .query(this::run)
                .single();
    }

    Optional<Run> find(long id) {
        return where("id = ?", id).stream().findFirst();
    }

    Optional<Run> ofOperation(UUID operationId) {
        return where("operation_id = ?", operationId).stream().findFirst();
    }

    Optional<Run> unfinishedOf(long jobId) {
        return where("job_id = ? and finished_at is null", jobId).stream().findFirst();
    }

    /** Newest first, and one more than a page. */
    List<Run> before(UUID clusterId, @Nullable Long jobId, long id) {
        String page = "cluster_id = ? and id < ? order by id desc limit " + Pages.LOOK_AHEAD.max();
        return jobId == null ? where(page, clusterId, id) : where("job_id = ? and " + page, jobId, clusterId, id);
    }

    List<Run> latest(UUID clusterId, Collection<Long> jobIds) {
        return where(
                "cluster_id = ? and id in (select (select max(id) from run where job_id = job) from unnest(?) job)",
                clusterId,
                jobIds.toArray(Long[]::new));
    }

    List<Run> among(UUID clusterId, List<Long> ids) {
        return where("cluster_id = ? and id = any(?) order by id", clusterId, ids.toArray(Long[]::new));
    }

    long countUnfinished(UUID clusterId) {
        return count("cluster_id = ? and finished_at is null", clusterId);
    }

    /** Those of the clusters that have a run which has not ended. */
    Set<UUID> busy(Collection<UUID> clusterIds) {
        return Set.copyOf(
                jdbc.sql("select distinct cluster_id from run where cluster_id = any(?) and finished_at is null")
                        .param(clusterIds.toArray(UUID[]::new))
                        .query((row, number) -> row.getObject(1, UUID.class))
                        .list());
    }

    /** The ids of the runs that wait for room, in their order. */
    List<Long> line(UUID clusterId, boolean notes, int most) {
        return jdbc.sql("""
                        select id from run
                        where cluster_id = ? and finished_at is null and in_line and (note_id is not null) = ?
                        order by id limit ?""")
                .params(clusterId, notes, most)
                .query((row, number) -> row.getLong(1))
                .list();
    }

    void setNote(long id, NoteRef note) {
        jdbc.sql("update run set note_id = ?, note_path = ? where id = ?")
                .params(note.id(), note.path(), id)
                .update();
    }

    void setPrepared(long id, List<StoredFile> jars) {
        jdbc.sql("update run set prepared = true, jars = ? where id = ?")
                .params(Wire.write(jars), id)
                .update();
    }

    /** Packages are resolved for each attempt, which also keeps their jars in the bucket. */
    void setUnprepared(long id) {
        jdbc.sql("update run set prepared = false where id = ? and jars is not null")
                .param(id)
                .update();
    }

    void setInLine(long id, boolean inLine) {
        jdbc.sql("update run set in_line = ? where id = ?").params(inLine, id).update();
    }

    void setState(long id, RunState state, Instant now) {
        jdbc.sql("update run set state = ?, started_at = coalesce(started_at, ?) where id = ?")
                .params(state.name(), Timestamp.from(now), id)
                .update();
    }

    void end(long id, RunState state, @Nullable String error, Instant now) {
        jdbc.sql("update run set state = ?, error = ?, finished_at = ?, in_line = false where id = ?")
                .params(Arrays.asList(state.name(), error, Timestamp.from(now), id))
                .update();
    }

    private List<Run> where(String condition, Object... values) {
        return jdbc.sql("select * from run where " + condition)
                .params(values)
                .query(this::run)
                .list();
    }

    private long count(String condition, Object... values) {
        return jdbc.sql("select count(*) from run where " + condition)
                .params(values)
                .query(Long.class)
                .single();
    }

    private Run run(ResultSet row, int number) throws SQLException {
        UUID operationId = row.getObject("operation_id", UUID.class);
        String jars = row.getString("jars");
        return new Run(
                row.getLong("id"),
                row.getObject("cluster_id", UUID.class),
                row.getObject("job_id", Long.class),
                row.getString("name"),
                vault.open(row.getBytes("sealed_request"), operationId, RunRequest.class),
                row.getString("note_id"),
                row.getString("note_path"),
                row.getString("requested_by"),
                Role.valueOf(row.getString("role")),
                operationId,
                RunState.valueOf(row.getString("state")),
                row.getBoolean("prepared"),
                jars == null ? null : List.of(Wire.read(jars, StoredFile[].class)),
                row.getBoolean("in_line"),
                row.getTimestamp("created_at").toInstant(),
                instant(row.getTimestamp("started_at")),
                instant(row.getTimestamp("finished_at")),
                row.getString("error"));
    }

    private static @Nullable Instant instant(@Nullable Timestamp time) {
        return time == null ? null : time.toInstant();
    }
}
