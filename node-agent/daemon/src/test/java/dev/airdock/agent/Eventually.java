package dev.airdock.agent;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits with a limit that only a hang reaches. */
public final class Eventually {
    private Eventually() {}

    public static ConditionFactory eventually() {
        return Awaitility.await()
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofMinutes(1))
                .dontCatchUncaughtExceptions();
    }
}
