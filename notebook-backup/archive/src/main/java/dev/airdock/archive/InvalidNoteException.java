package dev.airdock.archive;

/** A file that is not a Zeppelin note. The message names the cause and the fix. */
public final class InvalidNoteException extends RuntimeException {
    private static final long serialVersionUID = 1;

    InvalidNoteException(String message) {
        super(message);
    }
}
