package dev.airdock.spark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has a job's driver name its application to the node's agent, and add the files that Spark's own lists cannot hold. */
public final class JobPlugin implements DriverOnlyPlugin {
    private static final Logger LOG = LoggerFactory.getLogger(JobPlugin.class);

    /** A driver may stop its application and begin another. */
    private static @Nullable Path mark;

    @Override
    public DriverPlugin driverPlugin() {
        return new InDriver();
    }

    private static synchronized void mark(Path next) throws IOException {
        mark = mark == null ? Files.createFile(next) : Files.move(mark, next, StandardCopyOption.ATOMIC_MOVE);
    }

    private static final class InDriver implements DriverPlugin {
        private @Nullable SparkContext spark;

        @Override
        public Map<String, String> init(SparkContext context, PluginContext unused) {
            spark = context;
            for (String uri : context.conf().get("spark.airdock.job.files", "").split(",", -1)) {
                if (!uri.isEmpty()) {
                    context.addFile(uri);
                }
            }
            return Map.of();
        }

        /** Spark calls this once the application has an id. */
        @Override
        public void registerMetrics(String application, PluginContext unused) {
            SparkContext context = requireNonNull(spark);
            int port = context.ui().isDefined() ? context.ui().get().boundPort() : 0;
            try {
                mark(Path.of(context.conf().get("spark.airdock.job.marks"), "application_" + port + "_" + application));
            } catch (IOException e) {
                LOG.warn("Cannot tell Airdock of this application, so its run will have no link to it", e);
            }
        }
    }
}
