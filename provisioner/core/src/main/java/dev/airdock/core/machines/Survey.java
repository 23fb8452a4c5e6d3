package dev.airdock.core.machines;

import dev.airdock.core.clusters.Site;
import dev.airdock.core.spec.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a provider has for a spec.
 *
 * @param site null if anything is missing
 * @param sameHost whether the machines would share the control plane's loopback addresses
 */
public record Survey(@Nullable Site site, List<Violation> missing, boolean sameHost) {}
