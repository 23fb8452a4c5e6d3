package dev.airdock.agent.threads;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Pauses that double up to a limit, jittered so that agents do not act in step. One thread uses it. */
public final class Backoff {
    private final long firstMillis;
    private final long limitMillis;
    private long nextMillis;

    public Backoff(Duration first, Duration limit) {
        firstMillis = first.toMillis();
        limitMillis = limit.toMillis();
        nextMillis = firstMillis;
    }

    public Duration next() {
        long pause = ThreadLocalRandom.current().nextLong(nextMillis / 2, nextMillis + 1);
        nextMillis = Math.min(nextMillis * 2, limitMillis);
        return Duration.ofMillis(pause);
    }

    public void reset() {
        nextMillis = firstMillis;
    }
}
