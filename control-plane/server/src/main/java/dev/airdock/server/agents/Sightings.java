package dev.airdock.server.agents;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.ToAgent;
import dev.airdock.protocol.Wire;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads many agents at once, by node. Only a row that has changed is fetched and decoded. */
@Component
class Sightings {
    private static final String NO_FIGURES = "null";

    /** What a node has been told to run, and by which operation. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Orders(
            UUID nodeId,
            byte @Nullable [] sealedAssignment,
            @Nullable UUID assignedBy) {}

    private record Pulse(
            UUID nodeId,
            long version,
            long heardMicros,
            double silent,
            @Nullable String figures) {}

    private final JdbcClient jdbc;
    private final RowCache<Sighting.Facts> cache = new RowCache<>();

    Sightings(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Map<UUID, Sighting> all() {
        return read(select(NO_FIGURES, "true"));
    }

    /** With their figures. */
    Map<UUID, Sighting> ofClusters(Collection<UUID> clusterIds) {
        return read(select("figures", "cluster_id = any(:ids)").param("ids", clusterIds.toArray(UUID[]::new)));
    }

    Map<UUID, Sighting> ofNodes(Collection<UUID> nodeIds) {
        return read(select(NO_FIGURES, "node_id = any(:ids)").param("ids", nodeIds.toArray(UUID[]::new)));
    }

    List<Orders> orders(Collection<UUID> nodeIds) {
        return jdbc.sql("select node_id, sealed_assignment, assigned_by from agent where node_id = any(:ids)")
                .param("ids", nodeIds.toArray(UUID[]::new))
                .query((row, number) ->
                        new Orders(row.getObject(1, UUID.class), row.getBytes(2), row.getObject(3, UUID.class)))
                .list();
    }

    private JdbcClient.StatementSpec select(String figures, String condition) {
        return jdbc.sql("""
                select node_id, row_version(agent.xmin, agent.ctid),
                    cast(date_part('epoch', greatest(seen_at, heard_at)) * 1e6 as bigint),
                    date_part('epoch', now() - greatest(seen_at, heard_at)), %s
                from agent left join heartbeat using (node_id) where %s""".formatted(figures, condition));
    }

    private Map<UUID, Sighting> read(JdbcClient.StatementSpec query) {
        List<Pulse> pulses = query.query((row, number) -> new Pulse(
                        row.getObject(1, UUID.class),
                        row.getLong(2),
                        row.getLong(3),
                        row.getDouble(4),
                        row.getString(5)))
                .list();
        Map<UUID, Sighting.Facts> facts = cache.get(
                Lists.transform(pulses, pulse -> new RowCache.Version(pulse.nodeId(), pulse.version())), this::facts);
        Map<UUID, Sighting> sightings = Maps.newHashMapWithExpectedSize(pulses.size());
        for (Pulse pulse : pulses) {
            Sighting.Facts known = facts.get(pulse.nodeId());
            if (known != null) {
                Instant heardAt =
                        pulse.heardMicros() == 0 ? null : Instant.EPOCH.plus(pulse.heardMicros(), ChronoUnit.MICROS);
                sightings.put(
                        pulse.nodeId(),
                        new Sighting(known, heardAt, pulse.silent(), json(pulse.figures(), HostFigures.class)));
            }
        }
        return sightings;
    }

    private List<RowCache.Versioned<Sighting.Facts>> facts(List<UUID> nodeIds) {
        return jdbc.sql("""
                        select node_id, row_version(xmin, ctid) as version, cluster_id, key_hash, connection_id, generation,
                            report, notebook, release, upgrade_to, upgrade_offered_at, ending
                        from agent where node_id = any(:ids)""")
                .param("ids", nodeIds.toArray(UUID[]::new))
                .query((row, number) -> new RowCache.Versioned<>(
                        row.getObject("node_id", UUID.class), row.getLong("version"), decode(row)))
                .list();
    }

    private static Sighting.Facts decode(ResultSet row) throws SQLException {
        Timestamp offeredAt = row.getTimestamp("upgrade_offered_at");
        return new Sighting.Facts(
                row.getObject("cluster_id", UUID.class),
                row.getString("key_hash"),
                row.getObject("connection_id", UUID.class),
                row.getObject("generation", Long.class),
                json(row.getString("report"), NodeReport.class),
                row.getString("notebook"),
                json(row.getString("release"), FromAgent.Release.class),
                row.getString("upgrade_to"),
                offeredAt == null ? null : offeredAt.toInstant(),
                json(row.getString("ending"), ToAgent.EndHung.class));
    }

    private static <T> @Nullable T json(@Nullable String text, Class<T> type) {
        return text == null ? null : Wire.read(text, type);
    }
}
