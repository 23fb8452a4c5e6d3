package dev.airdock.server.operations;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How the runner paces itself.
 *
 * @param lease how long after a replica's death another takes its operations over
 * @param firstRetry the pause after an error, which doubles with each further one
 * @param concurrency how many operations a replica works on at once; a waiting operation does not count
 */
@ConfigurationProperties(value = "airdock.runner", ignoreUnknownFields = false)
record RunnerSettings(
        @DefaultValue("10s") Duration lease,
        @DefaultValue("500ms") Duration firstRetry,
        @DefaultValue("16") int concurrency) {}
