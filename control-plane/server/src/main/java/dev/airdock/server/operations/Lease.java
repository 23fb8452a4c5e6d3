package dev.airdock.server.operations;

import dev.airdock.core.operations.Progress;

/** A replica's claim on an operation. Once another has claimed it, or it has been superseded, no write goes through. */
public interface Lease {
    /**
     * Runs the writes in one transaction that holds the claim. They must make no remote call.
     *
     * @throws LeaseLostException if the claim has passed on
     */
    void write(Runnable writes);

    /**
     * Tells people how far a long step has come.
     *
     * @throws java.util.concurrent.CancellationException if the operation is being cancelled, so that the step ends
     * @throws LeaseLostException if the claim has passed on
     */
    void show(Progress progress);
}
