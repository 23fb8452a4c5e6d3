package dev.airdock.server.operations;

/** The operation is no longer this claimant's, which must simply let go of it. */
public final class LeaseLostException extends RuntimeException {
    LeaseLostException(Claim claim) {
        super("Operation " + claim.id() + " has moved on from generation " + claim.generation());
    }
}
