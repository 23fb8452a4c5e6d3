package dev.airdock.ec2;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;

/**
 * What the provider is told about the control plane.
 *
 * @param controlPlaneSources the IPv4 ranges or security groups from which the control plane reaches nodes
 * @param regions swept even if the database knows of no cluster there
 */
public record Ec2Settings(List<String> controlPlaneSources, List<String> regions, Duration sweepEvery) {
    public Ec2Settings {
        controlPlaneSources = controlPlaneSources == null ? List.of() : List.copyOf(controlPlaneSources);
        regions = regions == null ? List.of() : List.copyOf(regions);
        sweepEvery = requireNonNullElse(sweepEvery, Duration.ofMinutes(5));
    }
}
