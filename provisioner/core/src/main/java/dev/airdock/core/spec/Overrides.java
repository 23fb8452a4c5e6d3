package dev.airdock.core.spec;

import java.util.Map;

/** The user's own engine properties, which win over Airdock's. */
public record Overrides(
        Map<String, Object> cassandra,
        Map<String, String> spark,
        Map<String, String> zookeeper,
        Map<String, String> zeppelin) {}
