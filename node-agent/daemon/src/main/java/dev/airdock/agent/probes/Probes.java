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
        if (probe instanceof Probe.SparkMaster master) {
            return new SparkMasterProbe(master);
        }
        if (probe instanceof Probe.SparkWorker worker) {
            return new SparkWorkerProbe(worker);
        }
        if (probe instanceof Probe.Zeppelin zeppelin) {
            return new ZeppelinProbe(zeppelin);
        }
        throw new IllegalArgumentException("No probe for " + probe);
    }
}
