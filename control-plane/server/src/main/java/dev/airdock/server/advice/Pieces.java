package dev.airdock.server.advice;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.AdviceView.State;
import dev.airdock.api.OperationView;
import dev.airdock.core.advice.Finding;
import dev.airdock.core.advice.Remedy;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.protocol.Wire;
import dev.airdock.server.access.Actor;
import dev.airdock.server.signals.Locks;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The table of advice. */
@Component
class Pieces {
    private static final String SEEN =
            "cluster_id is not null and (not ? or cluster = any(?)) and (cast(? as text) is null or cluster = ?)";

    private final JdbcClient jdbc;

    Pieces(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Keeps all others from that cluster's advice until the transaction ends. */
    void lock(UUID clusterId) {
        Locks.hold(jdbc, "advice " + clusterId);
    }

    Optional<Piece> find(long id) {
        return select("id = ? and cluster_id is not null", id).stream().findFirst();
    }

    List<Piece> open(UUID clusterId) {
        return select("cluster_id = ? and closed_at is null order by id", clusterId);
    }

    List<Piece> ofDeletedClusters() {
        return select("cluster_id is null and closed_at is null");
    }

    Optional<Piece> newest(UUID clusterId, String cause) {
        return select("cluster_id = ? and cause = ? order by id desc limit 1", clusterId, cause).stream()
                .findFirst();
    }

    /** Those that the actor may see, newest first. */
    List<Piece> before(long id, Actor actor, @Nullable String cluster, boolean closedToo, int most) {
        return select(
                "id < ? and " + SEEN + (closedToo ? "" : " and closed_at is null") + " order by id desc limit ?",
                id,
                actor.limited(),
                actor.clusterNames(),
                cluster,
                cluster,
                most);
    }

    int countOpen(Actor actor, @Nullable String cluster) {
        return jdbc.sql("select count(*) from advice where closed_at is null and " + SEEN)
                .params(Arrays.asList(actor.limited(), actor.clusterNames(), cluster, cluster))
                .query(Integer.class)
                .single();
    }

    /** Each cluster's newest of that cause. */
    Map<UUID, Piece> newest(String cause) {
        return select(
                        "id in (select max(id) from advice where cause = ? and cluster_id is not null group by cluster_id)",
                        cause)
                .stream()
                .collect(Collectors.toMap(piece -> requireNonNull(piece.clusterId()), piece -> piece));
    }

    /** The clusters that have evidence to judge, or that have changed under their advice, or whose advice has aged. */
    List<UUID> clustersDue(Instant now) {
        return List.copyOf(
                jdbc.sql("""
                        select cluster_id from advice_due
                        union
                        select c.id from advice a join cluster c on c.id = a.cluster_id
                        join operation o on o.id = c.operation_id
                        where a.closed_at is null
                          and (a.ages_at <= ? or a.stamp <> concat_ws(' ', c.revision, o.id, o.state))""").param(Timestamp.from(now)).query(UUID.class).list());
    }

    /** As the query above has it. */
    static String stampOf(Cluster cluster, OperationView newest) {
        return cluster.revision() + " " + newest.id() + " " + newest.state();
    }

    void stamp(UUID clusterId, String stamp) {
        jdbc.sql("update advice set stamp = :stamp where cluster_id = :id and closed_at is null and stamp <> :stamp")
                .param("stamp", stamp)
                .param("id", clusterId)
                .update();
    }

    /** For evidence that was so old when it was stored, a moment ago. Judging some of it twice does no harm. */
    void markDue(UUID clusterId, long ageMillis) {
        jdbc.sql("""
                        insert into advice_due select id, now() - interval '1 minute' - ? * interval '1 millisecond'
                        from cluster where id = ? for key share""").params(Math.max(0, ageMillis), clusterId).update();
    }

    /** The time of the oldest evidence that has yet to be judged, which the caller now must. */
    Optional<Instant> takeDue(UUID clusterId) {
        return jdbc
                .sql("delete from advice_due where cluster_id = ? returning at")
                .param(clusterId)
                .query((row, number) -> row.getTimestamp(1).toInstant())
                .list()
                .stream()
                .min(Instant::compareTo);
    }

    Piece add(Cluster cluster, Finding finding, Remedy remedy, Instant now) {
        return jdbc.sql("""
                        insert into advice (cluster_id, cluster, cause, finding, remedy, state, stamp, opened_at, ages_at)
                        values (?, ?, ?, cast(? as jsonb), cast(? as jsonb), 'OPEN', '', ?, ?) returning *""")
                .params(Arrays.asList(
                        cluster.id(),
                        cluster.name(),
                        finding.cause(),
                        Wire.write(finding),
                        Wire.write(remedy),
                        Timestamp.from(now),
                        timestamp(finding.agesAt())))
                .query((row, number) -> read(row))
                .single();
    }

    /** The spec does not have its change, or no longer. */
    void renew(long id, Finding finding, Remedy remedy) {
        jdbc.sql("""
                        update advice set finding = cast(? as jsonb), remedy = cast(? as jsonb), ages_at = ?,
                            state = 'OPEN', operation_id = null, applied_by = null, outcome = null
                        where id = ?""")
                .params(Arrays.asList(Wire.write(finding), Wire.write(remedy), timestamp(finding.agesAt()), id))
                .update();
    }

    /** The spec has its change, which that operation is to bring about. */
    void follow(long id, State state, UUID operationId, @Nullable String trouble) {
        jdbc.sql("update advice set state = ?, operation_id = ?, outcome = ? where id = ?")
                .params(Arrays.asList(state.name(), operationId, trouble, id))
                .update();
    }

    void setAppliedBy(long id, String name) {
        jdbc.sql("update advice set applied_by = ? where id = ?")
                .params(name, id)
                .update();
    }

    /** Says whether it was still open. */
    boolean close(long id, State state, String outcome, Instant now) {
        int closed = jdbc.sql(
                        "update advice set state = ?, outcome = ?, closed_at = ? where id = ? and closed_at is null")
                .params(state.name(), outcome, Timestamp.from(now), id)
                .update();
        return closed == 1;
    }

    /** What never ages stays, so that a dismissal holds for as long as its cause does. */
    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.HOURS)
    void forgetOld() {
        jdbc.sql("""
                        delete from advice
                        where closed_at < now() - interval '30 days' and (ages_at is not null or cluster_id is null)""").update();
    }

    private List<Piece> select(String where, @Nullable Object... parameters) {
        return jdbc.sql("select * from advice where " + where)
                .params(parameters)
                .query((row, number) -> read(row))
                .list();
    }

    private static Piece read(ResultSet row) throws SQLException {
        Timestamp closed = row.getTimestamp("closed_at");
        return new Piece(
                row.getLong("id"),
                row.getObject("cluster_id", UUID.class),
                row.getString("cluster"),
                Wire.read(row.getString("finding"), Finding.class),
                Wire.read(row.getString("remedy"), Remedy.class),
                State.valueOf(row.getString("state")),
                row.getString("stamp"),
                row.getObject("operation_id", UUID.class),
                row.getString("applied_by"),
                row.getString("outcome"),
                requireNonNull(row.getTimestamp("opened_at")).toInstant(),
                closed == null ? null : closed.toInstant());
    }

    private static @Nullable Timestamp timestamp(@Nullable Instant time) {
        return time == null ? null : Timestamp.from(time);
    }
}
