package dev.airdock.server.supplies;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.SupplyOrder;
import dev.airdock.protocol.SupplyReport;
import dev.airdock.protocol.SupplyStamp;
import dev.airdock.protocol.ToAgent;
import dev.airdock.protocol.Wire;
import dev.airdock.server.agents.Agents;
import dev.airdock.server.agents.Listener;
import dev.airdock.server.agents.Peer;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Has a cluster's libraries and secrets sent to its nodes, and knows how far they have come. Callers authorise. */
@Component
public class Supplies implements Listener {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(20);
    private static final SupplyReport SILENCE = new SupplyReport(null, false, null, List.of());

    private final SupplyOrders orders;
    private final Clusters clusters;
    private final Agents agents;
    private final Signals signals;
    private final JdbcClient jdbc;

    Supplies(SupplyOrders orders, Clusters clusters, Agents agents, Signals signals, JdbcClient jdbc) {
        this.orders = orders;
        this.clusters = clusters;
        this.agents = agents;
        this.signals = signals;
        this.jdbc = jdbc;
    }

    /** In a transaction, the nodes hear of the change once that commits. Nothing restarts. */
    public void changed(UUID clusterId) {
        List<UUID> nodeIds = clusters.find(clusterId).stream()
                .flatMap(cluster -> cluster.nodes().stream())
                .map(Node::id)
                .toList();
        signals.sendEach(Topic.AGENT_MAIL, nodeIds);
        signals.send(Topic.CLUSTER_CHANGED, clusterId);
    }

    /** Returns once every node in reach has the newest order, or after a few seconds. Not for inside a transaction. */
    public void awaitHeard(UUID clusterId) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (System.nanoTime() - deadline < 0
                && clusters.find(clusterId).stream()
                        .flatMap(cluster -> standing(cluster).nodes().stream())
                        .anyMatch(node -> node.inReach() && !node.heard())) {
            Uninterruptibles.sleepUninterruptibly(LOOK_AGAIN);
        }
    }

    public SupplyStanding standing(Cluster cluster) {
        return requireNonNull(standings(List.of(cluster)).get(cluster.id()));
    }

    /** By cluster, in the same few queries however many there are. */
    public Map<UUID, SupplyStanding> standings(List<Cluster> among) {
        List<UUID> ids = among.stream().map(Cluster::id).toList();
        Map<UUID, SupplyOrder> ordered = orders.of(ids);
        Set<UUID> inReach = agents.live(ids).keySet();
        Map<UUID, SupplyReport> reports = reports(ids);
        return among.stream()
                .collect(Collectors.toMap(
                        Cluster::id,
                        cluster -> standing(
                                cluster,
                                requireNonNull(ordered.get(cluster.id())).stamp(),
                                inReach,
                                reports)));
    }

    private static SupplyStanding standing(
            Cluster cluster, SupplyStamp wanted, Set<UUID> inReach, Map<UUID, SupplyReport> reports) {
        List<SupplyStanding.NodeStanding> nodes = new ArrayList<>();
        List<SupplyReport.Interpreter> interpreters = new ArrayList<>();
        for (Node node : cluster.nodes().stream()
                .filter(any -> SupplyOrders.runsUsersCode(cluster, any))
                .toList()) {
            SupplyReport report = reports.getOrDefault(node.id(), SILENCE);
            boolean heard = wanted.equals(report.ordered());
            nodes.add(new SupplyStanding.NodeStanding(
                    node.name(),
                    report.ready() ? report.ordered() : null,
                    heard ? report.failure() : null,
                    inReach.contains(node.id()),
                    heard));
            if (inReach.contains(node.id())) {
                interpreters.addAll(report.interpreters());
            }
        }
        return new SupplyStanding(wanted, List.copyOf(nodes), List.copyOf(interpreters));
    }

    /** A report that arrives late, from a connection that a newer one has replaced, is dropped. */
    @Override
    public List<ToAgent> hear(Peer from, FromAgent message) {
        if (message instanceof FromAgent.Supplied supplied && isNews(from, supplied.report())) {
            jdbc.sql("""
                            insert into supply_report (node_id, report)
                            select node_id, ?::jsonb from agent where node_id = ? and connection_id = ? for share
                            on conflict (node_id) do update set report = excluded.report""")
                    .params(Wire.write(supplied.report()), from.nodeId(), from.connectionId())
                    .update();
            signals.send(Topic.CLUSTER_CHANGED, from.clusterId());
        }
        return List.of();
    }

    /** Every connection repeats it, and reading costs no commit. */
    private boolean isNews(Peer from, SupplyReport report) {
        return jdbc.sql("select not exists (select from supply_report where node_id = ? and report = ?::jsonb)")
                .params(from.nodeId(), Wire.write(report))
                .query(Boolean.class)
                .single();
    }

    private Map<UUID, SupplyReport> reports(List<UUID> clusterIds) {
        return jdbc
                .sql("select node_id, report from supply_report join node on id = node_id where cluster_id = any(?)")
                .param(clusterIds.toArray(UUID[]::new))
                .query((row, number) -> Map.entry(
                        row.getObject("node_id", UUID.class), Wire.read(row.getString("report"), SupplyReport.class)))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
