package dev.airdock.server.clusters;

import dev.airdock.core.spec.ClusterSpec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The ids of the nodes and clusters that were in a cloud and are meant to be gone. This is the stored intent by which
 * the sweeper removes a machine that shows up later.
 */
@Component
public class Discards {
    private record Row(UUID id, Instant discardedAt) {}

    private final JdbcClient jdbc;

    Discards(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public List<String> regions() {
        return jdbc.sql("select distinct region from discard")
                .query((row, number) -> row.getString(1))
                .list();
    }

    public Map<UUID, Instant> in(String region) {
        return jdbc
                .sql("select id, discarded_at from discard where region = ?")
                .param(region)
                .query(Row.class)
                .set()
                .stream()
                .collect(Collectors.toMap(Row::id, Row::discardedAt));
    }

    /** For a region in which the sweeper has found nothing amiss. No machine shows up this late. */
    public void forgetOld(String region) {
        jdbc.sql("delete from discard where region = ? and discarded_at < now() - interval '30 days'")
                .param(region)
                .update();
    }

    void add(UUID id, ClusterSpec spec) {
        if (spec.region() != null) {
            jdbc.sql("insert into discard (id, region) values (?, ?) on conflict do nothing")
                    .params(id, spec.region())
                    .update();
        }
    }
}
