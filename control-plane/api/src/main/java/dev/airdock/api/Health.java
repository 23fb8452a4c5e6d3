package dev.airdock.api;

/** How well a node or a cluster serves, by its engines' own answers. */
public enum Health {
    HEALTHY,
    DEGRADED,
    DOWN,
    UNREACHABLE
}
