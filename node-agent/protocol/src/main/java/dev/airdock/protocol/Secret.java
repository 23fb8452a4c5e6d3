package dev.airdock.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Text that must stay out of logs. It is a plain string in JSON, and masked wherever a record prints itself. */
public record Secret(@JsonValue String reveal) {
    private static final SecureRandom RANDOM = new SecureRandom();

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Secret {}

    /** 256 random bits in hex, which no configuration format needs to escape. */
    public static Secret generate() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return new Secret(HexFormat.of().formatHex(bytes));
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
