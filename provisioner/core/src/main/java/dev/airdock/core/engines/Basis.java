package dev.airdock.core.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Ensemble;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.sizing.ClusterPlan;
import dev.airdock.core.sizing.NodePlan;
import dev.airdock.core.spec.Overrides;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.protocol.Service;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * The inputs that a service reads only as it starts, each under the word that tells people why it is restarted. All else
 * in its configuration, such as seeds and parallelism, may change under a running process.
 */
public final class Basis {
    public static final String ASKED = "asked for";
    public static final String ENSEMBLE = "ensemble";
    public static final String PROPERTIES = "properties";

    /** A new leader calls the drivers that ZooKeeper knows of, so they need a restart only once all masters are new. */
    private static final String MASTERS = "masters";

    /** What masters and workers read. The rest is for applications. */
    private static final Pattern DAEMON_PROPERTY = Pattern.compile(
            "spark\\.(master|deploy|worker|dead|standalone|decommission|network|rpc|ui|metrics|redaction|shuffle\\.service|executor\\.logs)\\..*");

    private static final Pattern SHAPE_PROPERTY = Pattern.compile("spark\\.(driver|executor)\\..*");

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    private final Cluster cluster;
    private final ClusterPlan plan;
    private final String ensemble;
    /** Most inputs are the same on every node, and each plan asks for them several times. */
    private final Map<Object, String> digests = new HashMap<>();

    public Basis(Cluster cluster, ClusterPlan plan) {
        this.cluster = cluster;
        this.plan = plan;
        this.ensemble = ids(Ensemble.of(cluster));
    }

    /** Why a process that was started on the one basis has to start again for the other; empty if it need not. */
    public static List<String> changes(Map<String, String> present, Map<String, String> wanted) {
        return wanted.entrySet().stream()
                .filter(input -> differs(input.getKey(), present.get(input.getKey()), input.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The runtimes that a service needs, of those that a cluster may have. */
    public static Set<String> runtimesOf(Service service) {
        return switch (service) {
            case CASSANDRA -> Set.of(Cassandra.RUNTIME);
            case ZOOKEEPER -> Set.of(ZooKeeper.RUNTIME);
            case SPARK_MASTER -> Set.of(Spark.RUNTIME);
            case SPARK_WORKER -> Set.of(Spark.RUNTIME, Spark.PYTHON_RUNTIME);
            case ZEPPELIN -> Set.of(Zeppelin.RUNTIME, Zeppelin.LAUNCHER, Spark.RUNTIME, Spark.PYTHON_RUNTIME);
        };
    }

    public Map<String, String> of(Node node, NodePlan size, Service service, List<RuntimeRef> runtimes) {
        Map<String, String> basis = new TreeMap<>(particular(size, service));
        NodePlan.ProcessSize memory = requireNonNull(size.processes().get(service));
        basis.put("memory", memory.heapMiB() + "+" + memory.directMiB());
        basis.put(ASKED, String.valueOf(node.tenure().restarts().getOrDefault(service, 0)));
        basis.put(
                "version",
                digest(runtimes.stream()
                        .filter(runtime -> runtimesOf(service).contains(runtime.name()))
                        .collect(Collectors.toMap(RuntimeRef::name, RuntimeRef::sha256))));
        return Collections.unmodifiableMap(basis);
    }

    private Map<String, String> particular(NodePlan size, Service service) {
        Overrides overrides = cluster.spec().properties();
        return switch (service) {
            case CASSANDRA -> Map.of(PROPERTIES, digest(size.cassandraProperties()));
            case ZOOKEEPER -> Map.of(PROPERTIES, digest(overrides.zookeeper()), ENSEMBLE, ensemble);
            case SPARK_MASTER -> Map.of(PROPERTIES, digest(overrides.spark(), DAEMON_PROPERTY), ENSEMBLE, ensemble);
            case SPARK_WORKER ->
                Map.of(
                        PROPERTIES,
                        digest(overrides.spark(), DAEMON_PROPERTY),
                        "executors",
                        size.worker().cores() + "x" + size.worker().memoryMiB());
            case ZEPPELIN ->
                Map.of(
                        PROPERTIES,
                        digest(List.of(overrides.spark(), overrides.zeppelin())),
                        "executors",
                        digest(plan.sparkProperties(), SHAPE_PROPERTY),
                        "interpreters",
                        digest(List.of(cluster.spec().interpreters(), plan.interpreters())),
                        "catalogs",
                        digest(cluster.spec().catalogs()),
                        MASTERS,
                        ensemble);
        };
    }

    /** An input that a newer control plane has added restarts nothing. */
    private static boolean differs(String input, @Nullable String present, String wanted) {
        if (present == null || present.equals(wanted)) {
            return false;
        }
        return !input.equals(MASTERS)
                || Collections.disjoint(Set.of(present.split(",", -1)), Set.of(wanted.split(",", -1)));
    }

    private static String ids(List<Node> nodes) {
        return nodes.stream().map(node -> node.id().toString()).collect(Collectors.joining(","));
    }

    private String digest(Map<String, String> properties, Pattern which) {
        Map<String, String> matching = new TreeMap<>(properties);
        matching.keySet().removeIf(which.asMatchPredicate().negate());
        return digest(matching);
    }

    /** A property can be a secret, and a basis is not kept as one. */
    private String digest(Object input) {
        return digests.computeIfAbsent(
                input,
                value -> UUID.nameUUIDFromBytes(JSON.writeValueAsString(value).getBytes(UTF_8))
                        .toString());
    }
}
