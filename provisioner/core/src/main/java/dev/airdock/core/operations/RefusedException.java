package dev.airdock.core.operations;

/** Another try would get the same answer, so the operation fails at once. The message gives the cause and the fix. */
public final class RefusedException extends RuntimeException {
    public RefusedException(String message) {
        super(message);
    }

    public RefusedException(String message, Throwable cause) {
        super(message, cause);
    }
}
