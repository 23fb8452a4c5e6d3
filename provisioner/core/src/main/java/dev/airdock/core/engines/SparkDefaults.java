package dev.airdock.core.engines;

import dev.airdock.core.spec.Provider;
import dev.airdock.protocol.Login;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The {@code spark-defaults.conf} of an application whose driver runs on a member. It holds secrets. */
final class SparkDefaults {
    /** What a running driver takes from the file as the cluster's size changes. See {@code LiveDefaults} in the runtime. */
    private static final List<String> LIVE = List.of(
            "spark.default.parallelism", "spark.sql.shuffle.partitions", "spark.dynamicAllocation.maxExecutors");

    private static final String PLUGINS = "spark.plugins.defaultList";

    /** The second compiler, at about six times its usual thresholds, so that it costs short work little. */
    private static final List<String> OPTIMISE_HOTTEST_CODE = List.of(
            "-XX:TieredStopAtLevel=4",
            "-XX:Tier4InvocationThreshold=30000",
            "-XX:Tier4MinInvocationThreshold=4000",
            "-XX:Tier4CompileThreshold=80000",
            "-XX:Tier4BackEdgeThreshold=200000");

    private static final int LARGE_WORKER_MIB = 2048;

    private SparkDefaults() {}

    /** Sizing's properties, and with them the user's, win over those made here. The path is the file's own. */
    static String of(Deployment deployment, Member member, List<String> driverOptions, String path) {
        Map<String, Object> properties = properties(deployment, member, driverOptions, path);
        properties.put(PLUGINS, properties.get(PLUGINS) + ",dev.airdock.spark.StandbyPlugin");
        // One that was kept might hold on to a node that is to be paid for only while there is work.
        properties.put(
                "spark.airdock.standby.keepsExecutor",
                deployment.spec().nodeGroups().stream().allMatch(group -> group.autoscale() == null));
        return PropertiesFile.of(properties);
    }

    /** Those that jobs share with notes. The path is that of a file which has at least the {@link #live} ones. */
    static Map<String, Object> properties(
            Deployment deployment, Member member, List<String> driverOptions, String path) {
        List<String> executorOptions = new ArrayList<>(childOptions(deployment, member));
        if (deployment.spec().provider() == Provider.LOCAL && hasLargeWorker(deployment)) {
            executorOptions.addAll(OPTIMISE_HOTTEST_CODE);
        }
        // An executor runs in a folder of its own, which its worker clears away.
        executorOptions.add("-Djava.io.tmpdir=.");
        // The command does nothing. With one, the JVM itself prints the error, which needs no heap, for its worker.
        executorOptions.add("-XX:OnOutOfMemoryError=true");
        // For SupplyPlugin, which puts the cluster's libraries on the class path.
        executorOptions.add("--add-opens=java.base/jdk.internal.loader=ALL-UNNAMED");

        Map<String, Object> properties = new HashMap<>(Spark.sharedProperties(deployment));
        properties.putAll(SparkWorker.DECOMMISSIONING);
        properties.putAll(SparkS3.forApplications(deployment));
        properties.put("spark.master", SparkMaster.url(deployment));
        properties.put("spark.submit.deployMode", "client");
        properties.put("spark.driver.host", member.address());
        // Spark puts these before extraJavaOptions, which stay free for the user.
        properties.put("spark.driver.defaultJavaOptions", withClasses(deployment, member, driverOptions));
        properties.put("spark.executor.defaultJavaOptions", withClasses(deployment, member, executorOptions));
        // Likewise before spark.plugins.
        properties.put(
                PLUGINS,
                "dev.airdock.spark.SupplyPlugin,dev.airdock.spark.BacklogPlugin,dev.airdock.spark.LiveCluster,"
                        + "dev.airdock.spark.EventLogPlugin,dev.airdock.spark.WitnessPlugin");
        properties.put("spark.airdock.usage", member.layout().usage());
        properties.put("spark.airdock.evidence", member.layout().noteEvidence());
        properties.put("spark.airdock.defaults", path);
        // A fetch from a lost node hangs for this long. It is tried again, unless the executor is known to be lost.
        properties.put("spark.shuffle.io.connectionTimeout", "60s");
        if (!deployment.ring().isEmpty()) {
            properties.putAll(cassandra(deployment));
            properties.putAll(cassandraTls(deployment));
        }
        properties.putAll(SparkCatalogs.of(deployment.spec().catalogs()));
        properties.putAll(deployment.plan().sparkProperties());
        properties.putAll(live(deployment));
        return properties;
    }

    /** The properties that a running driver reads again. */
    static Map<String, Object> live(Deployment deployment) {
        Map<String, Object> live = new HashMap<>();
        deployment.plan().sparkProperties().forEach((key, value) -> {
            if (LIVE.contains(key)) {
                live.put("spark.airdock.live." + key, value);
            }
        });
        if (!deployment.ring().isEmpty()) {
            live.put("spark.airdock.cassandra.nodes", String.join(",", Cassandra.contactPoints(deployment)));
        }
        return live;
    }

    /** The options of a JVM that an engine starts to run users' code. */
    static List<String> childOptions(Deployment deployment, Member member) {
        List<String> options = new ArrayList<>(List.of("-XX:MetaspaceSize=256m", "-Djava.net.preferIPv4Stack=true"));
        if (deployment.spec().provider() == Provider.LOCAL) {
            // A dozen JVMs share the machine, and start time counts for more than peak speed.
            options.addAll(List.of(
                    "-XX:+UseSerialGC",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:ActiveProcessorCount=" + member.plan().vcpus()));
        }
        return options;
    }

    /** Whoever has given executors that much of a machine has long work for them. */
    private static boolean hasLargeWorker(Deployment deployment) {
        return deployment.plan().nodes().stream().anyMatch(node -> node.worker().memoryMiB() >= LARGE_WORKER_MIB);
    }

    /** Local nodes share a disk, so executors can use their driver's archive. */
    private static String withClasses(Deployment deployment, Member member, List<String> options) {
        List<String> all = new ArrayList<>(options);
        if (deployment.spec().provider() == Provider.LOCAL) {
            all.add(Jvm.classesOf(member, Spark.RUNTIME));
        }
        return quoted(all);
    }

    /** Options as one line, which Spark and the {@code java} launcher both split back into the same words. */
    static String quoted(List<String> options) {
        return options.stream()
                .map(option -> '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(" "));
    }

    /** Executors get the authority with the rest of their application's properties, so no node needs a file. */
    private static Map<String, Object> cassandraTls(Deployment deployment) {
        String authority = deployment.secrets().authority();
        return authority == null ? Map.of() : Map.of("spark.airdock.cassandra.authority", authority);
    }

    private static Map<String, Object> cassandra(Deployment deployment) {
        Login login = deployment.secrets().cassandraSpark();
        return Map.of(
                "spark.sql.catalog.cassandra",
                SparkCatalogs.CATALOG,
                "spark.sql.extensions",
                SparkCatalogs.EXTENSIONS,
                "spark.cassandra.connection.host",
                String.join(",", Cassandra.contactPoints(deployment)),
                "spark.cassandra.connection.factory",
                "dev.airdock.spark.RingConnections",
                "spark.cassandra.connection.port",
                Cassandra.CQL_PORT,
                "spark.cassandra.connection.localDC",
                Cassandra.DATACENTER,
                "spark.cassandra.auth.username",
                login.user(),
                // By this, RingConnections knows the login that no other ring may be sent.
                "spark.airdock.cassandra.password",
                login.password().reveal(),
                "spark.cassandra.auth.password",
                login.password().reveal());
    }
}
