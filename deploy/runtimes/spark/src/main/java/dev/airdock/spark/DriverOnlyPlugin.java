package dev.airdock.spark;

import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;

/** A plugin that has no part in executors. */
interface DriverOnlyPlugin extends SparkPlugin {
    @Override
    default @Nullable ExecutorPlugin executorPlugin() {
        return null;
    }
}
