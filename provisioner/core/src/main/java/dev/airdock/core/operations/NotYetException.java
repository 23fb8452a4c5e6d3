package dev.airdock.core.operations;

/** Time alone may mend this, so the operation waits and tries again. The message completes "waiting for ...". */
public final class NotYetException extends RuntimeException {
    public NotYetException(String waitingFor) {
        super(waitingFor);
    }
}
