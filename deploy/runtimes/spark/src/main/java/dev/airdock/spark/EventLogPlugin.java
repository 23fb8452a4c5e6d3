package dev.airdock.spark;

import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each application's events for the history server. Spark's own {@code spark.eventLog.dir} will not do: on S3 it
 * fails an application that starts while the store is away, and shows nothing of a file until that is closed.
 */
public final class EventLogPlugin implements DriverOnlyPlugin {
    @Override
    public DriverPlugin driverPlugin() {
        return new InDriver();
    }

    private static final class InDriver implements DriverPlugin {
        private @Nullable EventRecorder recorder;

        @Override
        public Map<String, String> init(SparkContext spark, PluginContext context) {
            SparkConf conf = spark.conf();
            if (conf.contains(EventArchive.DATA) && conf.getBoolean("spark.eventLog.enabled", true)) {
                recorder = new EventRecorder(spark);
                spark.listenerBus().addToEventLogQueue(recorder);
            }
            return Map.of();
        }

        /** Spark calls this once it has delivered the last event. */
        @Override
        public void shutdown() {
            if (recorder != null) {
                recorder.close();
            }
        }
    }
}
