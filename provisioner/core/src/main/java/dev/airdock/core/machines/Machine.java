package dev.airdock.core.machines;

/** A machine, as its provider sees it. */
public record Machine(String address, int jmxPort, Power power) {
    public enum Power {
        ON,
        /** Its shutdown was cut short, so some of its processes still run. */
        HALF_OFF,
        OFF
    }
}
