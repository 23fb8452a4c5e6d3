package dev.airdock.server.clock;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The machine's time, less what it differs from the database's. One replica judges deadlines that another has stored,
 * so a clock that ran ahead would fail sound operations.
 */
final class DatabaseTime implements InstantSource {
    private static final Logger LOG = LoggerFactory.getLogger(DatabaseTime.class);

    /** A smaller difference does no harm, and following it would make the time jitter. */
    private static final Duration TOLERANCE = Duration.ofSeconds(1);

    private final InstantSource machine;
    private final Supplier<Instant> database;
    private volatile Duration correction = Duration.ZERO;

    DatabaseTime(InstantSource machine, Supplier<Instant> database) {
        this.machine = machine;
        this.database = database;
    }

    /** No finer than PostgreSQL's timestamps, so that a time reads back as it was written. */
    @Override
    public Instant instant() {
        return machine.instant().plus(correction).truncatedTo(ChronoUnit.MILLIS);
    }

    /** A slow answer is ignored, since it does not say when in that while the database looked. */
    void adjust() {
        Instant asked = machine.instant();
        Instant told = database.get();
        Instant answered = machine.instant();
        Duration difference = Duration.between(answered, told);
        if (isSmall(Duration.between(asked, answered)) && !isSmall(difference.minus(correction))) {
            correction = difference;
            LOG.warn(
                    "This machine's clock is {} s {} the database's, which Airdock follows. Set both by NTP.",
                    difference.abs().toSeconds(),
                    difference.isNegative() ? "ahead of" : "behind");
        }
    }

    private static boolean isSmall(Duration time) {
        return time.abs().compareTo(TOLERANCE) < 0;
    }
}
