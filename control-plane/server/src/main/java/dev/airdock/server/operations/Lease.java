package dev.airdock.server.operations;

/** A replica's claim on an operation. Once another has claimed it, or it has been superseded, no write goes through. */
public interface Lease {
    /**
     * Runs the writes in one transaction that holds the claim. They must make no remote call.
     *
     * @throws LeaseLostException if the claim has passed on
     */
    void write(Runnable writes);
}
