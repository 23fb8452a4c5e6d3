package dev.airdock.agent.objects;

import java.io.IOException;

/** Trouble with an object that another attempt would not cure. */
public final class RejectedObjectException extends IOException {
    private static final long serialVersionUID = 1;

    public RejectedObjectException(String message) {
        super(message);
    }
}
