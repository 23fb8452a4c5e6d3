package dev.airdock.core.sizing;

import static dev.airdock.core.sizing.Plans.group;
import static dev.airdock.core.sizing.Plans.line;
import static dev.airdock.core.sizing.Plans.sparkNumber;
import static dev.airdock.core.sizing.Plans.spec;
import static dev.airdock.core.sizing.Plans.used;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.core.catalogue.Catalogue;
import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.core.placement.Placement;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.InvalidSpecException;
import dev.airdock.core.spec.Memory;
import dev.airdock.protocol.Service;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SizingPropertiesTest {
    private static final int GIB = 1024;
    private static final Pattern SUGGESTION = Pattern.compile("use (\\S+), the smallest type that fits");

    @Provide
    Arbitrary<InstanceType> types() {
        return Arbitraries.of(Catalogue.all());
    }

    @Provide
    Arbitrary<String> mixes() {
        return Arbitraries.of(Plans.MIXES);
    }

    @Provide
    Arbitrary<Integer> counts() {
        return Arbitraries.of(1, 2, 3, 5);
    }

    @Provide
    Arbitrary<String> mixedGroups() {
        Arbitrary<String> type =
                types().filter(each -> each.memoryMiB() >= 8 * GIB).map(InstanceType::name);
        Arbitrary<String> anyMix = Arbitraries.oneOf(mixes(), Arbitraries.of("zeppelin", "cassandra, zeppelin"));
        return Combinators.combine(type, counts(), anyMix, type, counts(), anyMix, type)
                .as((typeA, countA, mixA, typeB, countB, mixB, typeC) -> String.join(
                        ",",
                        group("a", typeA, countA, mixA),
                        group("b", typeB, countB, mixB),
                        group("c", typeC, 2, "spark")));
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void everyTypeAndMixIsWellUsedOrRefusedWithTheSmallestTypeThatFits(
            @ForAll("types") InstanceType type, @ForAll("mixes") String mix, @ForAll("counts") int count) {
        ClusterPlan plan;
        try {
            plan = Sizing.plan(spec(group("main", type.name(), count, mix), ""));
        } catch (InvalidSpecException refusal) {
            assertThat(type.memoryMiB()).isLessThan(8 * GIB);
            Matcher suggestion = SUGGESTION.matcher(refusal.getMessage());
            assertThat(suggestion.find()).as(refusal.getMessage()).isTrue();
            InstanceType smallest = Catalogue.all().stream()
                    .filter(other -> other.local() == type.local() && fits(other, count, mix))
                    .findFirst()
                    .orElseThrow();
            assertThat(suggestion.group(1)).isEqualTo(smallest.name());
            return;
        }
        assertSound(plan);
        if (type.memoryMiB() >= 16 * GIB) {
            assertThat(plan.nodes())
                    .allSatisfy(node -> assertThat(used(node) / (double) node.memoryMiB())
                            .as(node.placement().name())
                            .isGreaterThanOrEqualTo(0.85));
        }
        assertThat(plan.warnings().stream().anyMatch(warning -> warning.contains("for development")))
                .isEqualTo(type.memoryMiB() < 31_232 || type.vcpus() < 4);
    }

    @Property(seed = "20270101", tries = 400)
    void mixedGroupsShareOneShapeAndWarnOfStrandedMemory(@ForAll("mixedGroups") String groups) {
        ClusterPlan plan = Sizing.plan(spec(groups, ""));

        assertSound(plan);
        assertThat(plan.warnings().stream().anyMatch(warning -> warning.contains("stranded")))
                .isEqualTo(plan.nodes().stream().anyMatch(node -> used(node) < node.memoryMiB() * 0.85));
    }

    @Property(seed = "20270102", tries = 200)
    void measuredMemoryIsWhatTheBudgetFits(
            @ForAll("mixedGroups") String groups, @ForAll @IntRange(min = 94, max = 100) int percent) {
        ClusterSpec spec = spec(groups, "");
        Map<String, Integer> measured = Sizing.plan(spec).nodes().stream()
                .collect(Collectors.toMap(node -> node.placement().name(), node -> node.memoryMiB() * percent / 100));

        ClusterPlan plan = Sizing.plan(spec, Sizing.catalogued(spec), Placement.of(spec), measured);

        assertSound(plan);
        assertThat(plan.nodes())
                .allSatisfy(node -> assertThat(node.memoryMiB())
                        .isEqualTo(measured.get(node.placement().name())));
    }

    @Property(seed = "20270103", tries = 400)
    void overriddenMemoryIsBudgetedOrRefused(
            @ForAll("types") InstanceType type,
            @ForAll("counts") int count,
            @ForAll @IntRange(min = 1, max = 31) int executorGiB,
            @ForAll @IntRange(min = 1, max = 31) int driverGiB,
            @ForAll @IntRange(min = 0, max = 8) int rowCacheGiB) {
        String properties = "properties: {spark: {spark.executor.memory: %dg, spark.driver.memory: %dg},"
                + " cassandra: {row_cache_size: %dGiB}}";
        ClusterSpec spec = spec(
                group("main", type.name(), count, Plans.EVERYTHING),
                properties.formatted(executorGiB, driverGiB, rowCacheGiB));
        ClusterPlan plan;
        try {
            plan = Sizing.plan(spec);
        } catch (InvalidSpecException refusal) {
            assertThat(refusal.violations().get(0).field()).startsWith("properties.");
            assertThat(type.memoryMiB()).isLessThan(4 * (executorGiB + driverGiB + rowCacheGiB) * GIB);
            return;
        }
        assertSound(plan);
        assertThat(sparkNumber(plan, "spark.executor.memory")).isEqualTo(executorGiB * GIB);
        assertThat(line(plan.nodes().get(0), "notebook-driver")).isEqualTo(driverGiB * GIB);
        assertThat(line(plan.nodes().get(0), "cassandra-off-heap")).isGreaterThan(rowCacheGiB * GIB);
    }

    @Test
    void theNotebookDriverGrowsWithTheNode() {
        List<Integer> drivers = Catalogue.all().stream()
                .filter(type -> fits(type, 3, Plans.EVERYTHING))
                .map(type -> sparkNumber(Plans.plan(type.name(), 3), "spark.driver.memory"))
                .toList();

        assertThat(drivers).isSorted().startsWith(704).endsWith(64 * GIB);
    }

    private static boolean fits(InstanceType type, int count, String mix) {
        try {
            Sizing.plan(spec(group("main", type.name(), count, mix), ""));
            return true;
        } catch (InvalidSpecException refusal) {
            return false;
        }
    }

    private static void assertSound(ClusterPlan plan) {
        plan.nodes().forEach(SizingPropertiesTest::assertBudgetFits);
        List<NodePlan> workers = plan.nodes().stream()
                .filter(node -> node.placement().runs(Service.SPARK_WORKER))
                .toList();
        if (workers.isEmpty()) {
            assertThat(plan.sparkProperties()).isEmpty();
            return;
        }
        int cores = sparkNumber(plan, "spark.executor.cores");
        int heap = sparkNumber(plan, "spark.executor.memory");
        assertThat(cores).isBetween(1, 5);
        assertHeap(heap, 480);
        int partitions = 0;
        for (NodePlan worker : workers) {
            int executors = worker.worker().cores() / cores;
            assertThat(executors > 0 || worker.placement().runs(Service.ZEPPELIN))
                    .isTrue();
            assertThat(worker.worker()).isEqualTo(new NodePlan.WorkerOffer(executors * cores, executors * heap));
            assertThat(worker.worker().cores()).isLessThanOrEqualTo(worker.vcpus());
            assertThat(line(worker, "spark-executors")).isEqualTo(executors * heap);
            assertThat(line(worker, "spark-executor-overhead"))
                    .isGreaterThanOrEqualTo(executors * Math.max(384, heap / 10));
            assertThat(line(worker, "python-workers")).isGreaterThanOrEqualTo(64 * executors * cores);
            partitions +=
                    executors * cores * (Catalogue.get(worker.instanceType()).threadsPerCore() == 2 ? 2 : 3);
        }
        assertThat(sparkNumber(plan, "spark.default.parallelism")).isPositive().isEqualTo(partitions);
        assertThat(sparkNumber(plan, "spark.sql.shuffle.partitions")).isEqualTo(partitions);
        assertThat(plan.sparkProperties()).containsEntry("spark.cassandra.output.throughputMBPerSec", "5");
        int driver = sparkNumber(plan, "spark.driver.memory");
        assertHeap(driver, sparkNumber(plan, "spark.driver.maxResultSize") + 1);
        plan.nodes().stream()
                .filter(node -> node.placement().runs(Service.ZEPPELIN))
                .forEach(node -> assertThat(line(node, "notebook-driver")).isEqualTo(driver));
    }

    private static void assertBudgetFits(NodePlan node) {
        assertThat(used(node)).isLessThanOrEqualTo(node.memoryMiB());
        assertThat(node.allocations())
                .allMatch(line -> line.mib() > 0 && line.reason().endsWith("."));
        assertThat(node.allocations().stream().map(Allocation::name)).doesNotHaveDuplicates();
        boolean local = Catalogue.get(node.instanceType()).local();
        boolean cassandra = node.placement().runs(Service.CASSANDRA);
        assertThat(line(node, "system")).isEqualTo(local ? node.memoryMiB() / 64 : 512 + node.memoryMiB() / 32);
        assertThat(line(node, "page-cache"))
                .isBetween(node.memoryMiB() / (local ? 64 : cassandra ? 10 : 20), node.memoryMiB() / 4);
        assertThat(node.processes().keySet())
                .containsExactlyElementsOf(node.placement().services());
        node.processes().forEach((service, size) -> {
            assertHeap(size.heapMiB(), 64);
            assertThat(size.heapMiB() + size.directMiB()).isLessThan(size.totalMiB());
            assertThat(node.allocations().stream()
                            .filter(line -> line.name().startsWith(service.toString()))
                            .mapToInt(Allocation::mib)
                            .sum())
                    .isEqualTo(size.totalMiB());
        });
        if (cassandra) {
            assertThat(node.cassandraProperties()).containsEntry("concurrent_writes", 8 * node.vcpus());
            assertThat(cassandraMiB(node, "file_cache_size") + cassandraMiB(node, "networking_cache_size"))
                    .isLessThan(node.processes().get(Service.CASSANDRA).directMiB());
        }
    }

    private static int cassandraMiB(NodePlan node, String key) {
        return Memory.parse((String) node.cassandraProperties().get(key)).mib();
    }

    private static void assertHeap(int mib, int least) {
        assertThat(mib).isGreaterThanOrEqualTo(least).matches(heap -> heap < 32 * GIB || heap > 48 * GIB);
    }
}
