package dev.airdock.core.sizing;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.catalogue.Catalogue;
import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.core.placement.PlacedNode;
import dev.airdock.core.placement.Placement;
import dev.airdock.core.sizing.SparkMemory.Executor;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.NodeGroup;
import dev.airdock.protocol.Service;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sizes a cluster. Its plans throw {@link InvalidSpecException} for a spec that does not fit its machines. */
public final class Sizing {
    private static final Map<String, String> ZEPPELIN = Map.of(
            "zeppelin.spark.printREPLOutput", "true",
            "zeppelin.spark.sql.stacktrace", "true",
            "zeppelin.spark.maxResult", "1000",
            "zeppelin.interpreter.output.limit", "102400");

    private Sizing() {}

    /** The heap that a node's agent is started with. */
    public static int agentHeapMiB() {
        return NodeBudget.AGENT_HEAP_MIB;
    }

    /** The plan of a cluster that does not exist yet. */
    public static ClusterPlan plan(ClusterSpec spec) {
        return plan(spec, catalogued(spec), Placement.of(spec), Map.of());
    }

    /** The spec's types by name, as the built-in catalogue has them. */
    public static Map<String, InstanceType> catalogued(ClusterSpec spec) {
        return spec.nodeGroups().stream()
                .map(NodeGroup::instanceType)
                .distinct()
                .collect(Collectors.toUnmodifiableMap(name -> name, Catalogue::get));
    }

    /** The plan of placed nodes. One that has not been measured is taken to have its type's memory. */
    public static ClusterPlan plan(
            ClusterSpec spec,
            Map<String, InstanceType> types,
            List<PlacedNode> placement,
            Map<String, Integer> measuredMemoryMiBByNodeName) {
        List<Host> hosts = placement.stream()
                .map(node -> host(spec, types, node, measuredMemoryMiBByNodeName))
                .toList();
        SparkMemory spark = new SparkMemory(spec.properties(), spec.interpreters());
        Workforce workforce = new Workforce(spec, types, hosts);
        ExecutorPacking packing = new ExecutorPacking(spec, spark, workforce);
        new Fit(spec, spark, packing)
                .check(Stream.concat(hosts.stream(), workforce.hosts())
                        .distinct()
                        .toList());

        Optional<Host> notebooks =
                hosts.stream().filter(host -> host.runs(Service.ZEPPELIN)).findFirst();
        InterpreterRoom room =
                notebooks.map(host -> InterpreterRoom.on(host, spec, spark)).orElse(InterpreterRoom.NONE);
        Executor executor = packing.best(room.drivers());
        Function<Host, NodePlan> budget =
                host -> new NodeBudget(host, spec, spark).finish(executor, packing.executorsOn(host, executor));
        List<NodePlan> nodes = hosts.stream().map(budget).toList();
        Capacity capacity = Capacity.of(workforce, executor, host -> packing.executorsOn(host, executor));
        // Without Zeppelin there is no notebook driver, and a driver that is brought along is sized like an executor.
        int driverHeap = notebooks
                .map(spark::driverHeap)
                .orElse(spark.chosen(SparkMemory.DRIVER_HEAP).orElse(executor.heapMiB()));
        Elasticity elasticity = elasticity(spec, types, workforce, budget);

        Map<String, String> zeppelin = new TreeMap<>(ZEPPELIN);
        zeppelin.putAll(spec.properties().zeppelin());
        Map<String, String> properties = workforce.hosts().findAny().isEmpty()
                ? Map.of()
                : sparkProperties(spec, capacity, room, spark.properties(driverHeap, executor));
        List<NodePlan> workers = workforce.hosts().map(budget).toList();
        JobRoom jobs = JobRoom.of(
                spec, hosts, Stream.concat(workers.stream(), nodes.stream()).toList(), capacity, properties);
        return new ClusterPlan(
                nodes,
                properties,
                Collections.unmodifiableMap(zeppelin),
                room,
                jobs,
                Cost.hourlyUsd(spec, types, group -> present(group, hosts)),
                elasticity,
                Warnings.of(spec, types, nodes, elasticity, spark, capacity, room.drivers(), jobs));
    }

    /** The budget of a node that is outside its cluster's plan, because it is to go or is not yet of its type. */
    public static NodePlan alone(ClusterSpec spec, NodeGroup group, PlacedNode node, InstanceType type, int memoryMiB) {
        Host host = new Host(node, group, type, memoryMiB);
        SparkMemory spark = new SparkMemory(spec.properties(), spec.interpreters());
        ExecutorPacking packing = new ExecutorPacking(spec, spark, new Workforce(host));
        return new NodeBudget(host, spec, spark)
                .finish(packing.smallest(), Math.max(0, packing.executorsOn(host, packing.smallest())));
    }

    private static Host host(
            ClusterSpec spec, Map<String, InstanceType> types, PlacedNode node, Map<String, Integer> measured) {
        NodeGroup group = spec.group(node.group());
        InstanceType type = requireNonNull(types.get(group.instanceType()));
        Host host = new Host(node, group, type, measured.getOrDefault(node.name(), type.memoryMiB()));
        // Should an autoscaled node ever have less, its page cache gives way, and not the other nodes' executors.
        return host.isAutoscaled() ? host.with(Math.max(host.memoryMiB(), Host.sureMiB(type))) : host;
    }

    private static int present(NodeGroup group, List<Host> hosts) {
        return group.autoscale() == null
                ? group.count()
                : (int) hosts.stream().filter(host -> host.isOf(group)).count();
    }

    private static @Nullable Elasticity elasticity(
            ClusterSpec spec, Map<String, InstanceType> types, Workforce workforce, Function<Host, NodePlan> budget) {
        List<Elasticity.Group> groups = workforce
                .hosts()
                .filter(Host::isAutoscaled)
                .map(host -> new Elasticity.Group(
                        host.group().name(), workforce.least(host), workforce.most(host), budget.apply(host)))
                .toList();
        return groups.isEmpty()
                ? null
                : new Elasticity(
                        groups,
                        Cost.hourlyUsd(spec, types, Workforce::fewestNodes),
                        Cost.hourlyUsd(spec, types, NodeGroup::mostNodes));
    }

    private static Map<String, String> sparkProperties(
            ClusterSpec spec, Capacity capacity, InterpreterRoom room, Map<String, String> memory) {
        Map<String, String> properties = new TreeMap<>();
        properties.put("spark.default.parallelism", String.valueOf(capacity.partitions()));
        properties.put("spark.sql.shuffle.partitions", String.valueOf(capacity.partitions()));
        properties.put("spark.cassandra.output.throughputMBPerSec", "5");
        properties.putAll(Sharing.properties(capacity, room.drivers(), spec.properties()));
        properties.putAll(spec.properties().spark());
        properties.putAll(memory);
        return Collections.unmodifiableMap(properties);
    }
}
