package dev.airdock.server.costs;

import dev.airdock.core.costs.Charge;
import dev.airdock.core.costs.Stretch;
import dev.airdock.server.signals.Locks;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Costs in the database: each cluster's present rate, and what its earlier ones came to in each month. */
@Component
class CostRows {
    /** What a cluster's earlier rates came to, in one month and in all. */
    record Settled(UUID clusterId, String name, boolean deleted, Charge inMonth, Charge ever) {}

    private static final String NAMED = "(:all or cluster_name = any(:names))";

    private final JdbcClient jdbc;

    CostRows(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Set<UUID> marked() {
        return jdbc.sql("select distinct cluster_id from cost_mark")
                .query((row, number) -> row.getObject(1, UUID.class))
                .set();
    }

    /** The time of the first. Other replicas keep off this cluster's costs until the transaction ends. */
    Optional<Instant> takeMarks(UUID clusterId) {
        Locks.hold(jdbc, "costs/" + clusterId);
        return jdbc.sql(
                        "with taken as (delete from cost_mark where cluster_id = ? returning at) select min(at) from taken")
                .param(clusterId)
                .query(Instant.class)
                .optional();
    }

    Optional<Rate> takeRate(UUID clusterId) {
        return jdbc.sql("delete from cost_rate where cluster_id = ? returning *")
                .param(clusterId)
                .query(CostRows::rate)
                .optional();
    }

    void put(Rate rate) {
        Charge hourly = rate.stretch().hourly();
        jdbc.sql("insert into cost_rate values (?, ?, ?, ?, ?, ?)")
                .params(
                        rate.clusterId(),
                        rate.name(),
                        Timestamp.from(rate.stretch().since()),
                        hourly.machinesUsd(),
                        hourly.disksUsd(),
                        rate.stoppedUsd())
                .update();
    }

    void add(Rate rate, YearMonth month, Charge spent) {
        jdbc.sql("""
                        insert into cost_month as sum values (?, ?, ?, ?, ?)
                        on conflict (cluster_id, month) do update set
                            machines_usd = sum.machines_usd + excluded.machines_usd,
                            disks_usd = sum.disks_usd + excluded.disks_usd""")
                .params(rate.clusterId(), month.atDay(1), rate.name(), spent.machinesUsd(), spent.disksUsd())
                .update();
    }

    /** Here and below, null names stand for all clusters. */
    List<Rate> rates(@Nullable Set<String> names) {
        return of(names, "select * from cost_rate where " + NAMED)
                .query(CostRows::rate)
                .list();
    }

    Map<YearMonth, Charge> months(@Nullable Set<String> names) {
        Map<YearMonth, Charge> months = new HashMap<>();
        of(names, "select month, sum(machines_usd), sum(disks_usd) from cost_month where " + NAMED + " group by month")
                .query(row -> {
                    months.put(YearMonth.from(row.getObject(1, LocalDate.class)), charge(row, 2));
                });
        return months;
    }

    Charge month(@Nullable Set<String> names, YearMonth month) {
        return of(names, """
                        select coalesce(sum(machines_usd), 0), coalesce(sum(disks_usd), 0) from cost_month
                        where month = :month and\s""" + NAMED)
                .param("month", month.atDay(1))
                .query((row, number) -> charge(row, 1))
                .single();
    }

    /** The types without a price that those clusters have had which cost something now. */
    List<String> unpricedTypes(@Nullable Set<String> names) {
        return of(names, """
                        select distinct type.key
                        from cost_rate join cluster on id = cluster_id, jsonb_each(site -> 'types') type
                        where cast(type.value ->> 'usdPerHour' as numeric) = 0 and\s""" + NAMED + " order by 1")
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** Of the clusters that cost something now, or did in that month. */
    List<Settled> settled(@Nullable Set<String> names, YearMonth month) {
        return of(names, """
                        select cluster_id, cluster_name, not exists (select from cluster where id = cluster_id),
                            coalesce(sum(machines_usd) filter (where month = :month), 0),
                            coalesce(sum(disks_usd) filter (where month = :month), 0),
                            sum(machines_usd), sum(disks_usd)
                        from cost_month
                        where cluster_id in (
                            select cluster_id from cost_month where month = :month union select cluster_id from cost_rate)
                          and\s""" + NAMED + " group by cluster_id, cluster_name")
                .param("month", month.atDay(1))
                .query((row, number) -> new Settled(
                        row.getObject(1, UUID.class),
                        row.getString(2),
                        row.getBoolean(3),
                        charge(row, 4),
                        charge(row, 6)))
                .list();
    }

    private JdbcClient.StatementSpec of(@Nullable Set<String> names, String sql) {
        return jdbc.sql(sql)
                .param("all", names == null)
                .param("names", names == null ? new String[0] : names.toArray(String[]::new));
    }

    private static Rate rate(ResultSet row, int number) throws SQLException {
        return new Rate(
                row.getObject("cluster_id", UUID.class),
                row.getString("cluster_name"),
                new Stretch(row.getTimestamp("since").toInstant(), charge(row, row.findColumn("machines_usd"))),
                row.getBigDecimal("stopped_usd"));
    }

    private static Charge charge(ResultSet row, int column) throws SQLException {
        return new Charge(row.getBigDecimal(column), row.getBigDecimal(column + 1));
    }
}
