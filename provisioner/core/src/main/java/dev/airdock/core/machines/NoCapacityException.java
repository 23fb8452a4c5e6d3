package dev.airdock.core.machines;

/** The provider has no room for the machines. The message gives the figures and the fix. */
public final class NoCapacityException extends RuntimeException {
    public NoCapacityException(String message) {
        super(message);
    }
}
