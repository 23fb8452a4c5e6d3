package dev.airdock.spark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.sql.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Readies an executor and the way to Cassandra for a driver that Zeppelin has started ahead of need. A file marks such a
 * driver until someone takes it, and in any other this does nothing.
 */
public final class StandbyPlugin implements DriverOnlyPlugin {
    @Override
    public DriverPlugin driverPlugin() {
        return new InDriver();
    }

    private static final class InDriver implements DriverPlugin {
        @Override
        public Map<String, String> init(SparkContext spark, PluginContext unused) {
            Path mark = Path.of(
                    spark.conf().get("spark.airdock.usage"),
                    "standby_" + ProcessHandle.current().pid());
            if (Files.exists(mark)) {
                Vigil vigil = new Vigil(spark, mark);
                vigil.awaitLeader();
                Daemons.start("standby", vigil::keep);
            }
            return Map.of();
        }
    }

    private record Vigil(SparkContext spark, Path mark) {
        private static final Logger LOG = LoggerFactory.getLogger(StandbyPlugin.class);
        private static final Duration PACE = Duration.ofMillis(500);
        private static final Duration LEADER_PATIENCE = Duration.ofSeconds(45);

        /** A new ring has no account for Spark until all its nodes have met. */
        private static final Duration RING_PACE = Duration.ofSeconds(5);

        private static final int RING_TRIES = 12;

        /** A driver that finds no leader asks again only after 20 s. */
        void awaitLeader() {
            try {
                new Masters(Path.of(spark.conf().get("spark.airdock.defaults")).resolveSibling("masters.properties"))
                        .awaitLeader(LEADER_PATIENCE);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        void keep() throws InterruptedException {
            boolean keepsExecutor = spark.conf().getBoolean("spark.airdock.standby.keepsExecutor", false);
            boolean warmed = false;
            while (Files.exists(mark)) {
                if (spark.isStopped()) {
                    // Its masters have given it up. The warden starts another, where a note would find a dead one.
                    System.exit(1);
                }
                if (SparkSession.getDefaultSession().isDefined() && hasExecutor()) {
                    if (!warmed) {
                        warmed = true;
                        Daemons.start("warm-up", this::warmUp);
                    }
                    if (keepsExecutor) {
                        IdleExecutors.keepOne(spark);
                    }
                }
                Thread.sleep(PACE.toMillis());
            }
        }

        private boolean hasExecutor() {
            return !spark.getExecutorIds().isEmpty();
        }

        private void warmUp() throws InterruptedException {
            spark.setJobDescription("Warming up");
            query("SELECT id % 4 AS k, count(*), avg(id) FROM range(0, 1000, 1, 8) GROUP BY k ORDER BY k");
            if (spark.conf().contains(RingConnections.NODES)) {
                for (int i = 0; i < RING_TRIES && !query("SHOW NAMESPACES IN cassandra"); i++) {
                    Thread.sleep(RING_PACE.toMillis());
                }
            }
        }

        /** False if it is worth another try. With no executor, a job would bring a node to an autoscaled cluster. */
        private boolean query(String sql) {
            try {
                if (Files.exists(mark) && hasExecutor()) {
                    SparkSession.getDefaultSession().get().sql(sql).collectAsList();
                }
                return true;
            } catch (Exception e) {
                LOG.info("A query to warm up with has failed: {}", e.toString());
                return false;
            }
        }
    }
}
