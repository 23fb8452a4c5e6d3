package dev.airdock.zeppelin;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.zeppelin.interpreter.remote.RemoteInterpreterServer;
import org.apache.zeppelin.interpreter.thrift.InterpreterRPCException;
import org.apache.zeppelin.shaded.org.apache.thrift.TException;

/**
 * Zeppelin's interpreter process, with the cluster's properties beneath the user's interpreter settings. Those settings
 * are backed up and restored into other clusters, so the cluster's own are kept out of them.
 */
public final class DriverProcess extends RemoteInterpreterServer {
    private final Properties cluster;

    private DriverProcess(String host, int port, String group, String portRange, Properties cluster) throws Exception {
        super(host, port, group, portRange);
        this.cluster = cluster;
    }

    /** Takes the arguments of {@link RemoteInterpreterServer}. */
    public static void main(String[] arguments) throws Exception {
        Properties cluster = new Properties();
        try (InputStream file =
                Files.newInputStream(Path.of(System.getenv("ZEPPELIN_CONF_DIR"), "interpreter.properties"))) {
            cluster.load(file);
        }
        DriverProcess process =
                new DriverProcess(arguments[0], Integer.parseInt(arguments[1]), arguments[2], arguments[3], cluster);
        process.start();
        process.join();
        // Spark and notes leave threads behind.
        System.exit(0);
    }

    @Override
    public void createInterpreter(
            String group, String session, String className, Map<String, String> settings, String user)
            throws InterpreterRPCException, TException {
        Map<String, String> merged = new HashMap<>(settings);
        cluster.stringPropertyNames().forEach(name -> merged.putIfAbsent(name, cluster.getProperty(name)));
        super.createInterpreter(group, session, className, merged, user);
    }
}
