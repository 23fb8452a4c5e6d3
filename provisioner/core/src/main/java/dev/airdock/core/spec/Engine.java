package dev.airdock.core.spec;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a node group asks for under {@code services}. Placement turns these into processes. */
public enum Engine {
    CASSANDRA,
    SPARK,
    ZEPPELIN;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
