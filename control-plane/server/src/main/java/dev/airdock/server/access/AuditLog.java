package dev.airdock.server.access;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.zaxxer.hikari.HikariDataSource;
import dev.airdock.api.AuditEntry;
import dev.airdock.api.Role;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The audit table, to which rows are only ever added. It has connections of its own: an entry must outlast the caller's
 * transaction, and callers that each held one connection of a pool and waited for a second would starve each other.
 */
@Component
class AuditLog implements AutoCloseable {
    record Line(long position, AuditEntry entry) {}

    private static final int MAX_TEXT = 256;

    private final HikariDataSource connections = new HikariDataSource();
    private final JdbcClient jdbc = JdbcClient.create(connections);

    AuditLog(HikariDataSource shared) {
        shared.copyStateTo(connections);
        connections.setPoolName("audit");
        connections.setMinimumIdle(0);
        connections.setMaximumPoolSize(2);
    }

    void append(AuditEntry entry) {
        jdbc.sql(
                        "insert into audit (at, actor, role, action, cluster_name, detail, allowed) values (?, ?, ?, ?, ?, ?, ?)")
                .param(Timestamp.from(entry.at()))
                .params(entry.actor(), entry.role().name(), entry.action())
                .param(printable(entry.cluster()))
                .param(printable(entry.detail()))
                .param(entry.allowed())
                .update();
    }

    /** Newest first. */
    List<Line> before(long position, @Nullable String cluster, int limit) {
        return jdbc.sql("""
                        select * from audit
                        where position < :position and (:cluster::text is null or cluster_name = :cluster)
                        order by position desc limit :limit""")
                .param("position", position)
                .param("cluster", printable(cluster))
                .param("limit", limit)
                .query((row, number) -> new Line(row.getLong("position"), entry(row)))
                .list();
    }

    @Override
    public void close() {
        connections.close();
    }

    private static AuditEntry entry(ResultSet row) throws SQLException {
        return new AuditEntry(
                row.getTimestamp("at").toInstant(),
                row.getString("actor"),
                Role.valueOf(row.getString("role")),
                row.getString("action"),
                row.getString("cluster_name"),
                row.getString("detail"),
                row.getBoolean("allowed"));
    }

    /** A request is recorded before it is checked, so its text may be of any length, or pose as further lines. */
    private static @Nullable String printable(@Nullable String text) {
        return text == null
                ? null
                : CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(text, MAX_TEXT, "..."), '?');
    }
}
