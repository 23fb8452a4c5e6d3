package dev.airdock.system.faults;

import static dev.airdock.system.faults.SparkCluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import dev.airdock.system.Watched;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** One of three real nodes goes on running while its packets are dropped, and a client writes all along. */
class PartitionTest {
    private static final String NAME = "split";
    private static final String CLUSTER = "/clusters/" + NAME;
    private static final String NODE = "main-2";

    @Test
    void aNodeIsCutOffFromTheControlPlaneAndThenFromItsPeers() throws Exception {
        assumeTrue(Partition.isPossible(), "A partition needs root and nftables");
        try (Partition partition = new Partition();
                Installation airdock = new Installation()) {
            airdock.up();
            Api api = airdock.api();
            Watched cluster = new Watched(api, NAME);
            cluster.succeeds(api.call("PUT", CLUSTER, """
                    {"name": "split", "provider": "local", "nodeGroups": [
                      {"name": "main", "instanceType": "local.small", "count": 3}]}"""));
            JsonNode node = cluster.node(NODE);
            partition.enclose(airdock.processesOf(node));
            Linux.signal("KILL", node.get("agentPid").asLong());
            JsonNode restart = cluster.succeeds(api.call("POST", CLUSTER + "/restart?node=" + NODE, ""));
            Map<String, Long> engines = cluster.pids();
            JsonNode ports = airdock.json("embedded.json").get("ports");

            try (QuorumClient client = new QuorumClient(api, NAME)) {
                client.setIdempotent(true);

                partition.cutFromPorts(
                        ports.get("agents").asInt(), ports.get("storage").asInt());
                awaitAlert(api, "peers are in touch");
                client.assertWhole();

                partition.cutFromPeers(node.get("address").asString());
                awaitAlert(api, "will be replaced");
                client.assertNoRowLost();
                assertThat(api.evaluate(NAME, "%spark sc.parallelize(1 to 9).sum"))
                        .contains("45.0");

                partition.heal();
                cluster.awaitHealthy();
                client.assertNoRowLost();
            }

            assertThat(api.get(CLUSTER).get("operationId")).isEqualTo(restart.get("id"));
            assertThat(api.services(NAME, "spark-master"))
                    .filteredOn(master -> master.path("leader").asBoolean())
                    .hasSize(1);
            // A master that has lost its election ends itself, and so does a worker that finds none.
            assertThat(cluster.restartedSince(engines)).allMatch(service -> service.startsWith(NODE + "/spark-"));
        }
    }

    private static void awaitAlert(Api api, String words) {
        patiently(words)
                .until(
                        () -> api.list("/alerts"),
                        alerts -> alerts.stream()
                                .anyMatch(alert -> alert.path("node")
                                                .asString("")
                                                .equals(NODE)
                                        && alert.get("message").asString().contains(words)));
    }
}
