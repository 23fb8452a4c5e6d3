package dev.airdock.core.catalogue;

import java.math.BigDecimal;

/** A kind of machine. The price is Linux on-demand in {@link Catalogue#PRICED_REGION}. */
public record InstanceType(String name, int vcpus, int threadsPerCore, int memoryMiB, BigDecimal usdPerHour) {
    /** Whether a node of this type is a share of the control plane's own machine. */
    public boolean local() {
        return name.startsWith("local.");
    }
}
