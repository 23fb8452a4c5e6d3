package dev.airdock.server.agents;

import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.Wire;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The reception's writes, each for many agents in one statement. */
@Component
class Register {
    /** @param stands whether the agent's last report still holds */
    record Arrival(UUID nodeId, UUID connectionId, String keyHash, boolean stands) {}

    private final JdbcClient jdbc;

    Register(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** In the order of their ids, as everyone must who takes several. */
    void lock(Collection<UUID> nodeIds) {
        jdbc.sql("select from agent where node_id = any(:ids) order by node_id for no key update")
                .param("ids", nodeIds.toArray(UUID[]::new))
                .query(row -> {});
    }

    void connect(Collection<Arrival> arrivals) {
        jdbc.sql("""
                        update agent set connection_id = connection, key_hash = key, seen_at = now(),
                            report = case when stands then report end
                        from unnest(:nodes, :connections, :keys, :stands) arrival (node, connection, key, stands)
                        where node_id = node and node_id = any(:nodes)""")
                .param("nodes", arrivals.stream().map(Arrival::nodeId).toArray(UUID[]::new))
                .param(
                        "connections",
                        arrivals.stream().map(Arrival::connectionId).toArray(UUID[]::new))
                .param("keys", arrivals.stream().map(Arrival::keyHash).toArray(String[]::new))
                .param("stands", arrivals.stream().map(Arrival::stands).toArray(Boolean[]::new))
                .update();
        // So that the heartbeats alone show every silence, also that of an agent which never sends one.
        jdbc.sql("""
                        insert into heartbeat select node, now(), 'null' from unnest(:nodes) node
                        where not exists (select from heartbeat where node_id = node) order by node
                        on conflict do nothing""")
                .param("nodes", arrivals.stream().map(Arrival::nodeId).toArray(UUID[]::new))
                .update();
    }

    void disconnect(Collection<UUID> nodeIds) {
        jdbc.sql("update agent set connection_id = null where node_id = any(:ids)")
                .param("ids", nodeIds.toArray(UUID[]::new))
                .update();
    }

    void release(Map<UUID, FromAgent.Release> byNode) {
        jdbc.sql("""
                        update agent set release = cast(said as jsonb) from unnest(:nodes, :releases) news (node, said)
                        where node_id = node and node_id = any(:nodes)""")
                .param("nodes", byNode.keySet().toArray(UUID[]::new))
                .param("releases", byNode.values().stream().map(Wire::write).toArray(String[]::new))
                .update();
    }

    void report(Map<UUID, NodeReport> byNode) {
        jdbc.sql("""
                        update agent set report = cast(said as jsonb), notebook = coalesce(fingerprint, notebook)
                        from unnest(:nodes, :reports, :notebooks) news (node, said, fingerprint)
                        where node_id = node and node_id = any(:nodes)""")
                .param("nodes", byNode.keySet().toArray(UUID[]::new))
                .param("reports", byNode.values().stream().map(Wire::write).toArray(String[]::new))
                .param(
                        "notebooks",
                        byNode.values().stream().map(NodeReport::notebook).toArray(String[]::new))
                .update();
    }
}
