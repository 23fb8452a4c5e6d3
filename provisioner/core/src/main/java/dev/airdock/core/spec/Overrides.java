package dev.airdock.core.spec;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The user's own engine properties, which win over Airdock's. */
public record Overrides(
        Map<String, Object> cassandra,
        Map<String, String> spark,
        Map<String, String> zookeeper,
        Map<String, String> zeppelin) {

    public static final Overrides NONE = new Overrides(Map.of(), Map.of(), Map.of(), Map.of());

    /** Sorted, so that the order in which a spec was written or stored changes no engine's files. */
    public Overrides {
        cassandra = Collections.unmodifiableMap(new TreeMap<>(cassandra));
        spark = Collections.unmodifiableMap(new TreeMap<>(spark));
        zookeeper = Collections.unmodifiableMap(new TreeMap<>(zookeeper));
        zeppelin = Collections.unmodifiableMap(new TreeMap<>(zeppelin));
    }
}
