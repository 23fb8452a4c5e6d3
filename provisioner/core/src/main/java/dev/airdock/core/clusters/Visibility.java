package dev.airdock.core.clusters;

import java.time.Duration;
import java.time.Instant;

/** How long a cloud may deny knowing what it has just made. */
final class Visibility {
    /** The longest that EC2's guide to eventual consistency asks callers to back off. */
    private static final Duration LAG = Duration.ofMinutes(5);

    private Visibility() {}

    static boolean mayLag(Instant askedAt, Instant now) {
        return now.isBefore(askedAt.plus(LAG));
    }
}
