package dev.airdock.core.spec;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a cluster's machines come from. */
public enum Provider {
    EC2,
    LOCAL;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
