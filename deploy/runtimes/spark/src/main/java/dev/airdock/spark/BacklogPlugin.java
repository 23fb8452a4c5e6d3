package dev.airdock.spark;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;

/**
 * Has each driver tell its node's agent of its tasks. A master knows only how many executors an application asks for,
 * and a driver that has never run a job asks too.
 */
public final class BacklogPlugin implements DriverOnlyPlugin {
    @Override
    public DriverPlugin driverPlugin() {
        return new InDriver();
    }

    private static final class InDriver implements DriverPlugin {
        private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(body -> {
            Thread thread = new Thread(body, "airdock-backlog");
            thread.setDaemon(true);
            return thread;
        });
        private @Nullable BacklogMark mark;

        @Override
        public Map<String, String> init(SparkContext spark, PluginContext context) {
            mark = new BacklogMark(spark, Path.of(spark.conf().get("spark.airdock.usage")));
            return Map.of();
        }

        /** Spark calls this once the application has an id and its schedulers. */
        @Override
        public void registerMetrics(String application, PluginContext context) {
            if (mark != null) {
                var unused = timer.scheduleWithFixedDelay(mark::update, 0, 1, TimeUnit.SECONDS);
            }
        }

        @Override
        public void shutdown() {
            timer.shutdown();
            if (mark != null) {
                mark.close();
            }
        }
    }
}
