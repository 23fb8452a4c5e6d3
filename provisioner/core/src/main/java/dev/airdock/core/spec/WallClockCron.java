package dev.airdock.core.spec;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** A cron expression on a clock without daylight saving. Its methods refuse with IllegalArgumentException. */
final class WallClockCron {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

    private final ExecutionTime times;

    WallClockCron(String expression) {
        times = ExecutionTime.forCron(PARSER.parse(expression).validate());
    }

    LocalDateTime nextAfter(LocalDateTime time) {
        return times.nextExecution(time.withNano(0).atZone(ZoneOffset.UTC))
                .orElseThrow(() -> new IllegalArgumentException("No date ever matches it"))
                .toLocalDateTime();
    }
}
