package dev.airdock.agent.threads;

import java.nio.file.FileSystemException;

/** Puts the failure of some work into words for a report. */
public final class Failures {
    private Failures() {}

    /** The message of a file system's exception is often the bare path, and its type is the cause. */
    public static String explain(Throwable failure) {
        String message = failure.getMessage();
        return message == null || failure instanceof FileSystemException ? failure.toString() : message;
    }
}
