package dev.airdock.server.http;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** The memory that large bodies share, so that many at once take turns and cannot exhaust the heap. */
final class BodyRoom {
    private static final int ALL_MIB = 32;
    private static final Duration PATIENCE = Duration.ofSeconds(50);

    private final Semaphore freeMib = new Semaphore(ALL_MIB, true);

    /** False if no room came in time. A body of under 1 MiB never waits. */
    boolean enter(long bytes) {
        return mib(bytes) == 0 || Uninterruptibles.tryAcquireUninterruptibly(freeMib, mib(bytes), PATIENCE);
    }

    void leave(long bytes) {
        freeMib.release(mib(bytes));
    }

    private static int mib(long bytes) {
        return (int) Math.min(bytes >> 20, ALL_MIB);
    }
}
