package dev.airdock.api;

import dev.airdock.core.spec.Violation;
import java.util.List;

/**
 * An error, as RFC 9457 describes it.
 *
 * @param detail the cause and the fix, complete in itself
 * @param errors the fields at fault, where the input was wrong
 */
public record Problem(String type, String title, int status, String detail, List<Violation> errors) {
    /** The type of a problem that its status describes well enough. */
    public static final String PLAIN = "about:blank";

    /** The provider has no room for the cluster; a smaller one may fit. */
    public static final String NO_CAPACITY = "urn:airdock:no-capacity";
}
