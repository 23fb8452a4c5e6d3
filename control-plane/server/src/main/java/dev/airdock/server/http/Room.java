package dev.airdock.server.http;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.springframework.http.HttpStatus;

/** Memory that large inputs share, so that many at once take turns and cannot exhaust the heap. One under 1 MiB never waits. */
public final class Room {
    private static final Duration PATIENCE = Duration.ofSeconds(50);

    public interface Stay extends AutoCloseable {
        @Override
        void close();
    }

    private final int allMib;
    private final Semaphore freeMib;

    public Room(int allMib) {
        this.allMib = allMib;
        this.freeMib = new Semaphore(allMib, true);
    }

    /** Refuses if no room comes in time. */
    public Stay enter(long bytes) {
        int mib = (int) Math.min(bytes >> 20, allMib);
        if (mib > 0 && !Uninterruptibles.tryAcquireUninterruptibly(freeMib, mib, PATIENCE)) {
            throw new Refusal(
                    HttpStatus.SERVICE_UNAVAILABLE, "The control plane is busy with other large requests. Try again.");
        }
        return () -> freeMib.release(mib);
    }
}
