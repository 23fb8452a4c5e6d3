package dev.airdock.system.ec2;

import static org.awaitility.Awaitility.await;

import dev.airdock.system.Installation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Something that goes wrong in EC2 for as long as a test wants. It counts its strikes, so none can pass unnoticed. */
abstract class Fault implements Stage {
    private final AtomicInteger strikes = new AtomicInteger();
    private final CompletableFuture<Void> lifted = new CompletableFuture<>();
    private volatile int limit = Integer.MAX_VALUE;

    /** It strikes no more often than this. */
    Fault times(int most) {
        limit = most;
        return this;
    }

    void lift() {
        lifted.complete(null);
    }

    int strikes() {
        return strikes.get();
    }

    void awaitStrikes(int count) {
        await(this + " to strike").atMost(Installation.PATIENCE).until(() -> strikes() >= count);
    }

    /** Counts a strike, unless the fault is lifted or has struck enough. */
    final boolean strike() {
        return !lifted.isDone() && strikes.getAndUpdate(count -> count < limit ? count + 1 : count) < limit;
    }

    final void awaitLift() {
        lifted.join();
    }
}
