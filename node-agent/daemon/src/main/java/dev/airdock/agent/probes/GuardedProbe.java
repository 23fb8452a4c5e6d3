package dev.airdock.agent.probes;

import dev.airdock.agent.homes.Home;
import dev.airdock.protocol.EngineAnswer;
import dev.airdock.protocol.Probe;

/**
 * Asks Cassandra only while Cassandra's own user holds the JMX port. A note that took the port during a restart would
 * otherwise be told the password, and would choose what the agent deserialises.
 */
public record GuardedProbe(EngineProbe probe, Home home, int port) implements EngineProbe {
    public static EngineProbe of(Probe target, EngineProbe probe, Home cassandra) {
        return target instanceof Probe.Cassandra jmx ? new GuardedProbe(probe, cassandra, jmx.jmxPort()) : probe;
    }

    @Override
    public EngineAnswer ask() throws Exception {
        home.vouchFor(port);
        return probe.ask();
    }

    @Override
    public void close() {
        probe.close();
    }
}
