package dev.airdock.protocol;

import org.jspecify.annotations.Nullable;

/**
 * One bootstrap script.
 *
 * @param output the end of what it printed, once it has ended
 * @param failure how it failed, such as "exited with status 3"
 */
public record ScriptReport(
        boolean ended, String output, @Nullable String failure) {
    public boolean succeeded() {
        return ended && failure == null;
    }
}
