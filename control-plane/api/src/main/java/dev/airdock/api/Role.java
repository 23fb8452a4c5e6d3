package dev.airdock.api;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a token may do. Each role may do all that the ones before it may. */
public enum Role {
    VIEWER,
    ANALYST,
    OPERATOR,
    ADMIN;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
