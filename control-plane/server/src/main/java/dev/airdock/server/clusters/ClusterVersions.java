package dev.airdock.server.clusters;

import dev.airdock.server.agents.RowCache;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A cluster's version is the sum of its row's and its nodes'. */
@Component
class ClusterVersions {
    private static final String SELECT = """
            select id, cast(row_version(xmin, ctid) + coalesce(
                (select sum(row_version(xmin, ctid)) from node where cluster_id = cluster.id), 0) as bigint)
            from cluster""";

    private final JdbcClient jdbc;

    ClusterVersions(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    static long of(ClusterRow cluster, List<NodeRow> nodes) {
        return cluster.rowVersion
                + nodes.stream().mapToLong(node -> node.rowVersion).sum();
    }

    List<RowCache.Version> all() {
        return read(jdbc.sql(SELECT));
    }

    List<RowCache.Version> of(Collection<UUID> ids) {
        return read(jdbc.sql(SELECT + " where id = any(:ids)").param("ids", ids.toArray(UUID[]::new)));
    }

    List<RowCache.Version> named(Collection<String> names) {
        return read(jdbc.sql(SELECT + " where name = any(:names)").param("names", names.toArray(String[]::new)));
    }

    private static List<RowCache.Version> read(JdbcClient.StatementSpec query) {
        return query.query((row, number) -> new RowCache.Version(row.getObject(1, UUID.class), row.getLong(2)))
                .list();
    }
}
