package dev.airdock.system.bench.stock;

import dev.airdock.system.SparkPages;
import dev.airdock.system.bench.stock.StockNode.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Spark's own masters and workers. Their pages are on the same ports as Airdock's. */
public final class StockSpark {
    private static final int MASTER_PORT = 7077;

    private StockSpark() {}

    /** The properties of masters that elect their leader in that ensemble. */
    public static Map<String, String> recoveryIn(StockZooKeeper ensemble) {
        return Map.of("spark.deploy.recoveryMode", "ZOOKEEPER", "spark.deploy.zookeeper.url", ensemble.connectString());
    }

    /** The properties that make that node's ring the catalog {@code cassandra}, as the connector's manual has them. */
    public static Map<String, String> catalogOn(StockNode node) {
        return Map.of(
                "spark.sql.catalog.cassandra", "com.datastax.spark.connector.datasource.CassandraCatalog",
                "spark.sql.extensions", "com.datastax.spark.connector.CassandraSparkExtensions",
                "spark.cassandra.connection.host", node.address);
    }

    public static String url(List<StockNode> masters) {
        return masters.stream()
                .map(node -> node.address + ":" + MASTER_PORT)
                .collect(Collectors.joining(",", "spark://", ""));
    }

    /** Returns once its page answers. */
    public static Engine master(StockNode node, int heapMiB, Map<String, String> properties) throws IOException {
        Engine master = daemon(
                node,
                "master.Master",
                heapMiB,
                properties,
                List.of("--port", "" + MASTER_PORT, "--webui-port", "" + SparkPages.MASTER_PORT));
        master.await(
                "a master on " + node.address,
                () -> !SparkPages.status(node.address).isEmpty());
        return master;
    }

    /** Returns at once. It offers executors that many cores and that much heap. */
    public static Engine worker(StockNode node, String url, int heapMiB, int cores, int offeredMiB) throws IOException {
        return daemon(
                node,
                "worker.Worker",
                heapMiB,
                Map.of(),
                List.of(
                        "--webui-port",
                        "" + SparkPages.WORKER_PORT,
                        "--cores",
                        "" + cores,
                        // Spark refuses a worker with no memory.
                        "--memory",
                        Math.max(1, offeredMiB) + "m",
                        "--work-dir",
                        node.folder.resolve("work").toString(),
                        url));
    }

    /** Returns at once. The job has that node's ring, and sets nothing else. */
    public static Engine submit(StockNode node, String url, Path jar, String className, List<String> arguments)
            throws IOException {
        node.write("spark/spark-defaults.conf", catalogOn(node));
        List<String> command = new ArrayList<>(List.of(
                node.runtime("spark") + "/bin/spark-submit", "--master", url, "--class", className, jar.toString()));
        command.addAll(arguments);
        return node.start("driver", environment(node), command);
    }

    /** For a JVM on that node that is Spark, or starts it. */
    public static Map<String, String> environment(StockNode node) {
        return Map.ofEntries(
                Map.entry("SPARK_HOME", node.runtime("spark").toString()),
                Map.entry("SPARK_SCALA_VERSION", "2.12"),
                Map.entry("SPARK_CONF_DIR", node.folder.resolve("spark").toString()),
                Map.entry("SPARK_LOCAL_IP", node.address),
                Map.entry("SPARK_LOCAL_HOSTNAME", node.address));
    }

    private static Engine daemon(
            StockNode node, String name, int heapMiB, Map<String, String> properties, List<String> arguments)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "-Xmx" + heapMiB + "m",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "-cp",
                node.runtime("spark") + "/jars/*",
                "org.apache.spark.deploy." + name,
                "--host",
                node.address,
                "--properties-file",
                node.write(name + ".properties", properties).toString()));
        command.addAll(arguments);
        return node.java(name, environment(node), command);
    }
}
