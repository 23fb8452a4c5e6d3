package dev.airdock.agent.probes;

import dev.airdock.protocol.Probe;

/** Picks the probe for an engine. */
public final class Probes {
    private Probes() {}

    /** Connects to nothing until it is asked. */
    public static EngineProbe of(Probe probe) {
        if (probe instanceof Probe.Cassandra cassandra) {
            return new CassandraProbe(cassandra);
        }
        if (probe instanceof Probe.ZooKeeper zooKeeper) {
            return new ZooKeeperProbe(zooKeeper);
        }
        throw new IllegalArgumentException("No probe for " + probe);
    }
}
