package dev.airdock.system.ec2;

import java.util.UUID;

/** An answer from AWS. */
record Reply(int status, String body) {
    /** The connection breaks instead. */
    static final Reply LOST = new Reply(0, "");

    static Reply error(int status, String code, String message) {
        return new Reply(
                status,
                "<Response><Errors><Error><Code>%s</Code><Message>%s</Message></Error></Errors><RequestID>%s</RequestID></Response>"
                        .formatted(code, message, UUID.randomUUID()));
    }

    boolean succeeded() {
        return status == 200;
    }
}
