package dev.airdock.core.sizing;

import static dev.airdock.core.sizing.Plans.group;
import static dev.airdock.core.sizing.Plans.line;
import static dev.airdock.core.sizing.Plans.plan;
import static dev.airdock.core.sizing.Plans.sparkNumber;
import static dev.airdock.core.sizing.Plans.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.airdock.core.placement.Placement;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.SpecReader;
import dev.airdock.protocol.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizingTest {
    private static final String THREE = group("main", "r4.xlarge", 3, Plans.EVERYTHING);

    @ParameterizedTest
    @CsvSource({"r4.xlarge, 24", "r7g.xlarge, 36"})
    void parallelismCountsHyperthreadsAndWholeCores(String type, String partitions) {
        assertThat(plan(type, 3).sparkProperties())
                .containsEntry("spark.default.parallelism", partitions)
                .containsEntry("spark.sql.shuffle.partitions", partitions);
    }

    @Test
    void theReferenceClusterNeedsNoWarningAndKeepsItsDriverWhenMeasured() {
        ClusterSpec spec = spec(THREE, "");
        ClusterPlan plan = Sizing.plan(spec, Sizing.catalogued(spec), Placement.of(spec), Map.of("main-1", 30_500));

        assertThat(plan.warnings()).isEmpty();
        assertThat(sparkNumber(plan, "spark.driver.memory")).isGreaterThanOrEqualTo(4096);
        assertThat(sparkNumber(plan, "spark.executor.memory"))
                .isLessThan(sparkNumber(Sizing.plan(spec), "spark.executor.memory"));
        assertThat(plan.zeppelinProperties())
                .containsEntry("zeppelin.spark.printREPLOutput", "true")
                .containsKeys("zeppelin.spark.maxResult", "zeppelin.interpreter.output.limit");
    }

    @Test
    void oneSmallLocalNodeHoldsEverything() {
        NodePlan node = plan("local.small", 1).nodes().get(0);

        assertThat(node.processes()).containsOnlyKeys(Service.values());
        assertThat(node.worker().cores()).isEqualTo(2);
        assertThat(line(node, "cassandra-heap")).isEqualTo(512);
        assertThat(line(node, "notebook-driver")).isGreaterThanOrEqualTo(640);
    }

    @Test
    void zeppelinsNodeRunsNoExecutorWhereMemoryIsTight() {
        assertThat(plan("local.small", 3).nodes())
                .extracting(node -> node.worker().cores())
                .containsExactly(0, 2, 2);
        assertThat(plan("local.medium", 3).nodes())
                .extracting(node -> node.worker().cores())
                .containsExactly(2, 2, 2);
    }

    @Test
    void costIncludesDataAndRootDisks() {
        String groups = "{name: main, instanceType: r4.xlarge, count: 3, disk: 3200GB}";
        ClusterPlan plan = Sizing.plan(spec(groups, "region: eu-west-1"));

        // 3 * (0.266 + (3200 + 30) * 0.08 / 730)
        assertThat(plan.hourlyCostUsd()).isEqualByComparingTo("1.8599");
        assertThat(plan.warnings()).singleElement().asString().contains("us-east-1's prices", "eu-west-1");
        assertThat(plan("local.small", 3).hourlyCostUsd()).isZero();
    }

    @Test
    void anyPropertyCanBeOverridden() {
        ClusterPlan plan = Sizing.plan(spec(THREE, """
                properties:
                  cassandra: {concurrent_writes: 7, no_such_key: [1], file_cache_size_in_mb: 1024}
                  spark: {spark.default.parallelism: 99, spark.executor.cores: 2, spark.executor.memory: 1.5 GiB}
                  zeppelin: {zeppelin.spark.maxResult: 5}
                """));

        assertThat(plan.nodes().get(0).cassandraProperties())
                .containsEntry("concurrent_writes", 7)
                .containsEntry("no_such_key", List.of(1))
                .containsEntry("file_cache_size", "1024MiB")
                .doesNotContainKey("file_cache_size_in_mb");
        assertThat(plan.sparkProperties())
                .containsEntry("spark.default.parallelism", "99")
                .containsEntry("spark.executor.cores", "2")
                .containsEntry("spark.executor.memory", "1536m");
        assertThat(plan.zeppelinProperties()).containsEntry("zeppelin.spark.maxResult", "5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spark     | spark.executor.memoryOverhead: 2048      | spark-executor-overhead
            spark     | spark.executor.memoryOverheadFactor: 0.4 | spark-executor-overhead
            spark     | spark.memory.offHeap.size: 1g            | spark-executor-overhead
            spark     | spark.executor.pyspark.memory: 2g        | python-workers
            spark     | spark.python.worker.memory: 512m         | python-workers
            spark     | spark.driver.memoryOverhead: 2g          | notebook-driver-overhead
            spark     | spark.driver.memory: 6g                  | notebook-driver
            cassandra | memtable_offheap_space: 2GiB             | cassandra-off-heap
            cassandra | networking_cache_size: 1GiB              | cassandra-direct
            """)
    void moreMemoryForOneLineComesOutOfTheExecutors(String engine, String property, String name) {
        NodePlan before = plan("r4.xlarge", 3).nodes().get(0);
        NodePlan after = Sizing.plan(spec(THREE, "properties: {%s: {%s}}".formatted(engine, property)))
                .nodes()
                .get(0);

        assertThat(line(after, name)).isGreaterThan(line(before, name));
        assertThat(line(after, "spark-executors")).isPositive().isLessThan(line(before, "spark-executors"));
        assertThat(Plans.used(after)).isLessThanOrEqualTo(after.memoryMiB());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spark     | spark.executor.memory      | 20g   | r4.2xlarge, the smallest type that fits
            spark     | spark.executor.memory      | 7t    | no type is large enough
            spark     | spark.executor.memory      | 4096  | a number and a unit
            spark     | spark.executor.memory      | 100m  | at least 480m
            spark     | spark.driver.memory        | 20g   | main-1 needs
            spark     | spark.driver.maxResultSize | 8g    | raise spark.driver.memory
            spark     | spark.executor.cores       | 5     | 4 vCPUs
            spark     | spark.executor.cores       | 0     | a whole number
            cassandra | row_cache_size             | 20GiB | main-1 needs
            cassandra | memtable_heap_space        | 8GiB  | raise heap.cassandra
            """)
    void anOverrideThatCannotWorkIsNamed(String engine, String key, String value, String message) {
        ClusterSpec spec = spec(THREE, "properties: {%s: {%s: %s}}".formatted(engine, key, value));

        assertThatThrownBy(() -> Sizing.plan(spec))
                .hasMessageStartingWith("properties." + engine + "." + key + ":")
                .hasMessageContaining(message);
    }

    @Test
    void memtablesInBuffersRaiseTheLimitOnDirectMemory() {
        NodePlan before = plan("r4.xlarge", 3).nodes().get(0);
        NodePlan after = Sizing.plan(
                        spec(THREE, "properties: {cassandra: {memtable_allocation_type: offheap_buffers}}"))
                .nodes()
                .get(0);

        int moved = line(before, "cassandra-heap") / 8;
        assertThat(line(after, "cassandra-direct")).isEqualTo(line(before, "cassandra-direct") + moved);
        assertThat(line(after, "cassandra-off-heap")).isEqualTo(line(before, "cassandra-off-heap") - moved);
    }

    @Test
    void aGroupCanChooseItsHeapsWithinTheBudget() {
        NodePlan node =
                Sizing.plan(withHeap("cassandra: 8GiB, zeppelin: 2g")).nodes().get(0);

        assertThat(node.processes().get(Service.CASSANDRA).heapMiB()).isEqualTo(8192);
        assertThat(node.processes().get(Service.ZEPPELIN).heapMiB()).isEqualTo(2048);
        assertThatThrownBy(() -> Sizing.plan(withHeap("cassandra: 24GiB")))
                .hasMessageStartingWith("nodeGroups[0].heap.cassandra: main-1 needs");
        assertThatThrownBy(() -> Sizing.plan(withHeap("cassandra: 0"))).hasMessageContaining("at least 512MiB");
    }

    @Test
    void aChosenHeapThatLosesCompressedPointersWarns() {
        ClusterSpec spec = spec(
                group("main", "r5.8xlarge", 3, Plans.EVERYTHING), "properties: {spark: {spark.driver.memory: 40g}}");

        assertThat(Sizing.plan(spec).warnings()).anyMatch(warning -> warning.contains("between 32 and 48 GiB"));
    }

    @Test
    void theExamplesPlan() throws IOException {
        assertThat(example("local.yaml").nodes()).hasSize(3);
        assertThat(example("ec2.yaml").nodes())
                .hasSize(5)
                .allMatch(node -> node.worker().cores() == node.vcpus());
    }

    private static ClusterPlan example(String name) throws IOException {
        return Sizing.plan(SpecReader.read(Files.readAllBytes(Path.of("../../examples", name))));
    }

    private static ClusterSpec withHeap(String heaps) {
        return spec("{name: main, instanceType: r4.xlarge, count: 3, heap: {" + heaps + "}}", "");
    }
}
