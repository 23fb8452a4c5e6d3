package dev.airdock.system.bench.stock;

import dev.airdock.system.bench.stock.StockNode.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Cassandra with the collector and the settings that it ships with, in the data centre {@code dc1}. */
public final class StockCassandra {
    public static final int CQL_PORT = 9042;

    private StockCassandra() {}

    /** One node at a time, since Cassandra refuses to let two join at once. The first is the seed. */
    static void formRing(List<StockNode> nodes, int heapMiB) throws IOException {
        for (StockNode node : nodes) {
            start(node, nodes.get(0), heapMiB, Map.of());
        }
    }

    /** Returns once the node has joined and serves CQL. The settings go on top of {@code cassandra.yaml}. */
    public static Engine start(StockNode node, StockNode seed, int heapMiB, Map<String, ?> settings)
            throws IOException {
        Map<String, Object> yaml = shipped(node, seed);
        yaml.putAll(settings);
        if (!yaml.get("commitlog_sync").equals("periodic")) {
            yaml.remove("commitlog_sync_period");
        }
        // JSON is YAML too.
        Path conf = node.write("cassandra/cassandra.yaml", JsonMapper.shared().writeValueAsString(yaml))
                .getParent();
        node.write("cassandra/cassandra-rackdc.properties", Map.of("dc", "dc1", "rack", "rack1"));
        Path home = node.runtime("cassandra");
        Engine engine = node.java(
                "cassandra",
                Map.of(),
                List.of(
                        "-Xms" + heapMiB + "m",
                        "-Xmx" + heapMiB + "m",
                        "-XX:+AlwaysPreTouch",
                        "-XX:+UseG1GC",
                        "-XX:MaxTenuringThreshold=1",
                        "-XX:G1HeapRegionSize=16m",
                        "-XX:MaxGCPauseMillis=300",
                        "-XX:InitiatingHeapOccupancyPercent=70",
                        "@" + home + "/conf/java17.options",
                        "-javaagent:" + home + "/lib/jamm.jar",
                        "-Dcassandra-foreground=yes",
                        "-Dcassandra.storagedir=" + conf.resolve("data"),
                        "-Dcassandra.triggers_dir=" + Files.createDirectories(conf.resolve("triggers")),
                        "-cp",
                        conf + ":" + home + "/conf:" + home + "/lib/*",
                        "org.apache.cassandra.service.CassandraDaemon"));
        engine.await("CQL on " + node.address, () -> node.listensOn(CQL_PORT));
        return engine;
    }

    /** What the shipped file sets beyond the code's defaults, with the snitch that it advises. */
    private static Map<String, Object> shipped(StockNode node, StockNode seed) {
        Map<String, Object> yaml = new HashMap<>();
        yaml.put("listen_address", node.address);
        yaml.put("rpc_address", node.address);
        yaml.put(
                "seed_provider",
                List.of(Map.of(
                        "class_name",
                        "org.apache.cassandra.locator.SimpleSeedProvider",
                        "parameters",
                        List.of(Map.of("seeds", seed.address)))));
        yaml.put("endpoint_snitch", "GossipingPropertyFileSnitch");
        yaml.put("partitioner", "org.apache.cassandra.dht.Murmur3Partitioner");
        yaml.put("num_tokens", 16);
        yaml.put("allocate_tokens_for_local_replication_factor", 3);
        yaml.put("commitlog_sync", "periodic");
        yaml.put("commitlog_sync_period", "10000ms");
        // The default is a native library that the runtime does not hold.
        yaml.put("crypto_provider", List.of(Map.of("class_name", "org.apache.cassandra.security.JREProvider")));
        return yaml;
    }
}
