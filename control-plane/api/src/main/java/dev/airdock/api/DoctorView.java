package dev.airdock.api;

import dev.airdock.core.spec.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a preflight found.
 *
 * @param missing all that stands in the way of a launch
 * @param zones those that have all of the spec's types; empty unless it is ready
 */
public record DoctorView(
        boolean ready, List<Violation> missing, @Nullable String region, List<String> zones, List<String> warnings) {}
