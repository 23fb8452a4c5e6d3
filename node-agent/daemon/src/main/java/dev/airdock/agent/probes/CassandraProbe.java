package dev.airdock.agent.probes;

import dev.airdock.protocol.EngineAnswer;
import dev.airdock.protocol.Probe;
import java.io.IOException;
import java.rmi.NotBoundException;
import java.rmi.registry.LocateRegistry;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.rmi.RMIConnector;
import javax.management.remote.rmi.RMIServer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks a Cassandra node, over JMX, whether it serves and what it sees of the ring. */
final class CassandraProbe implements EngineProbe {
    private static final Logger LOG = LoggerFactory.getLogger(CassandraProbe.class);
    private static final String STORAGE_SERVICE = "org.apache.cassandra.db:type=StorageService";

    private final Probe.Cassandra target;
    private @Nullable JMXConnector connector;

    CassandraProbe(Probe.Cassandra target) {
        this.target = target;
    }

    @Override
    public EngineAnswer ask() throws IOException, JMException, NotBoundException {
        try {
            if (connector == null) {
                connector = connect();
            }
            return read(connector.getMBeanServerConnection());
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private JMXConnector connect() throws IOException, NotBoundException {
        InterruptibleRmi.install();
        String[] credentials = {target.login().user(), target.login().password().reveal()};
        RMIServer server = (RMIServer)
                LocateRegistry.getRegistry("127.0.0.1", target.jmxPort()).lookup("jmxrmi");
        JMXConnector fresh = new RMIConnector(server, null);
        // The questions are heartbeat enough, which saves a thread.
        fresh.connect(Map.of(JMXConnector.CREDENTIALS, credentials, "jmx.remote.x.client.connection.check.period", 0L));
        return fresh;
    }

    private static EngineAnswer read(MBeanServerConnection beans) throws IOException, JMException {
        ObjectName storage = new ObjectName(STORAGE_SERVICE);
        String mode = beans.isRegistered(storage) ? (String) beans.getAttribute(storage, "OperationMode") : "STARTING";
        if (!mode.equals("NORMAL")) {
            return new EngineAnswer(false, false, 0, mode.toLowerCase(Locale.ROOT));
        }
        // Gossip counts a node as live before it has a place in the ring.
        Set<?> ring = ((Map<?, ?>) beans.getAttribute(storage, "EndpointToHostId")).keySet();
        Set<Object> up = new HashSet<>(ring);
        up.retainAll((List<?>) beans.getAttribute(storage, "LiveNodes"));
        for (String changing : List.of("JoiningNodes", "LeavingNodes", "MovingNodes")) {
            up.removeAll((List<?>) beans.getAttribute(storage, changing));
        }
        boolean serving = (Boolean) beans.getAttribute(storage, "NativeTransportRunning");
        String detail = serving ? up.size() + " of " + ring.size() + " nodes up" : "not serving CQL";
        return new EngineAnswer(serving, false, up.size(), detail);
    }

    @Override
    public void close() {
        try {
            if (connector != null) {
                connector.close();
            }
        } catch (IOException e) {
            LOG.debug("Cassandra did not acknowledge the end of a JMX connection", e);
        } finally {
            connector = null;
        }
    }
}
