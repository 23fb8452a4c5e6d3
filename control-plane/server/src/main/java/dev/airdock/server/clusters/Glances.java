package dev.airdock.server.clusters;

import dev.airdock.api.OperationState;
import dev.airdock.core.clusters.Standing;
import dev.airdock.server.agents.Agents;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts a fleet's nodes in the database, where {@link Fleet} would fetch each one's report. Callers authorise. */
@Component
public class Glances {
    private static final Glance.Nodes NO_NODES = new Glance.Nodes(0, 0, 0, 0);

    /** With the kind and the state of its newest lifecycle operation. */
    private record Row(UUID id, String name, Standing.Phase phase, String kind, OperationState last, boolean doubtful) {
        Glance glance(Glance.@Nullable Nodes nodes) {
            return new Glance(
                    name,
                    last == OperationState.RUNNING ? Transition.ofKind(kind).state() : Fleet.atRest(phase),
                    last == OperationState.FAILED || last == OperationState.CANCELLED ? kind : null,
                    nodes);
        }
    }

    private final JdbcClient jdbc;

    Glances(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Of the clusters with those names, or with null, of all. Of all, it counts only where there is doubt: a change that
     * has succeeded leaves each node assigned what it should run, so the agents' rows and heartbeats tell the rest.
     */
    public List<Glance> of(@Nullable Set<String> names) {
        List<Row> rows = jdbc.sql("""
                        select c.id, c.name, c.standing ->> 'phase' as phase, o.kind, o.state,
                            not :all or o.state <> 'SUCCEEDED' or (c.standing ->> 'phase' = 'RUNNING' and c.id in (
                                select cluster_id from agent where ailing
                                union
                                select cluster_id from heartbeat join agent using (node_id)
                                where heard_at <= now() - make_interval(secs => :reach))) as doubtful
                        from cluster c
                        -- The limit has it look each one up, where a join would read every operation there has been.
                        cross join lateral (select kind, state from operation where id = c.operation_id limit 1) o
                        where :all or c.name = any(:names)""")
                .param("reach", Agents.REACH_SECONDS)
                .param("all", names == null)
                .param("names", names == null ? new String[0] : names.toArray(String[]::new))
                .query(Glances::row)
                .list();
        Map<UUID, Glance.Nodes> counted =
                count(rows.stream().filter(Row::doubtful).map(Row::id).toArray(UUID[]::new));
        return rows.stream()
                .map(row -> row.glance(row.doubtful() ? counted.getOrDefault(row.id(), NO_NODES) : null))
                .toList();
    }

    private Map<UUID, Glance.Nodes> count(UUID[] clusterIds) {
        if (clusterIds.length == 0) {
            return Map.of();
        }
        Map<UUID, Glance.Nodes> counted = new HashMap<>();
        jdbc.sql("""
                        select n.cluster_id, count(*), count(a.answering), count(*) filter (where a.answering <> '[]'),
                            count(*) filter (where a.answering @> (n.placement -> 'services'))
                        from node n
                        left join heartbeat h on h.node_id = n.id
                        left join agent a on a.node_id = n.id and a.connection_id is not null
                            and greatest(a.seen_at, h.heard_at) > now() - make_interval(secs => :reach)
                        where not n.retired and n.cluster_id = any(:ids)
                        group by n.cluster_id""")
                .param("reach", Agents.REACH_SECONDS)
                .param("ids", clusterIds)
                .query(row -> {
                    counted.put(
                            row.getObject(1, UUID.class),
                            new Glance.Nodes(row.getInt(2), row.getInt(3), row.getInt(4), row.getInt(5)));
                });
        return counted;
    }

    private static Row row(ResultSet row, int number) throws SQLException {
        return new Row(
                row.getObject("id", UUID.class),
                row.getString("name"),
                Standing.Phase.valueOf(row.getString("phase")),
                row.getString("kind"),
                OperationState.valueOf(row.getString("state")),
                row.getBoolean("doubtful"));
    }
}
