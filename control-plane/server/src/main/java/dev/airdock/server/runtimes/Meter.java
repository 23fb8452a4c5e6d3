package dev.airdock.server.runtimes;

import dev.airdock.core.operations.Progress;
import dev.airdock.server.operations.Lease;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Shows how far one runtime's install has come. Each showing is also when a cancelled install stops. */
final class Meter {

    private static final long PAUSE_NANOS = Duration.ofMillis(250).toNanos();

    private final String step;
    private final Lease lease;
    private long shownAt;

    Meter(Distribution distribution, Lease lease) {
        this.step = step(distribution);
        this.lease = lease;
    }

    static String step(Distribution distribution) {
        return "install " + distribution.runtime;
    }

    void begin(String stage) {
        show(Progress.Stage.UNDER_WAY, stage, null);
    }

    /** The length is negative where it is not known. */
    void received(long bytes, long length) {
        if (System.nanoTime() - shownAt < PAUSE_NANOS) {
            return;
        }
        if (length > 0) {
            show(Progress.Stage.UNDER_WAY, "%d of %d MiB".formatted(bytes >> 20, length >> 20), (int)
                    (100 * bytes / length));
        } else {
            begin((bytes >> 20) + " MiB");
        }
    }

    void end(String version) {
        show(Progress.Stage.DONE, version, null);
    }

    private void show(Progress.Stage stage, String detail, @Nullable Integer percent) {
        lease.show(new Progress(null, step, stage, detail, percent));
        shownAt = System.nanoTime();
    }
}
