package dev.airdock.core.spec;

import org.jspecify.annotations.Nullable;

/**
 * One thing wrong with an input.
 *
 * @param field a path such as {@code nodeGroups[0].instanceType}
 * @param value what was given, if anything was
 */
public record Violation(String field, @Nullable String value, String cause, String fix) {
    /** The one line that a person reads. */
    public String describe() {
        return field + ": " + cause + " " + fix;
    }
}
