package dev.airdock.system.notebooks;

import static dev.airdock.system.notebooks.Desk.CLUSTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.system.Installation;
import dev.airdock.system.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The workbench, started again with PySpark and two isolated drivers. Each test goes on from the last. */
@ExtendWith(Workbench.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class IsolationTest {

    private static final String ISOLATED = """
            {"interpreters": {"mode": "isolated", "drivers": 2, "idleTimeout": "25s"},
             "properties": {"spark": {"spark.dynamicAllocation.executorIdleTimeout": "4s",
               "spark.dynamicAllocation.shuffleTracking.timeout": "4s",
               "spark.dynamicAllocation.cachedExecutorIdleTimeout": "4s"}},
            """ + Workbench.SPEC.substring(1);

    private Desk desk;
    private List<String> streaming;
    private List<String> querying;

    @BeforeAll
    void sitDown(Workbench workbench, @TempDir Path signs) {
        desk = new Desk(workbench, signs);
    }

    @AfterAll
    void leaveItAsItWas() {
        restartAs(Workbench.SPEC);
    }

    @Test
    @Order(1)
    void pysparkSaysHowToInstallItAndStartsNothing() {
        String paragraph = desk.note("no python", "%pyspark print(1)").get(0);

        assertThat(desk.fail(paragraph)).contains("airdock runtimes install pyspark", "airdock clusters start team");
        assertThat(desk.interpreterOf(paragraph)).isEmpty();
    }

    @Test
    @Order(2)
    void ofThreeDriversThatStartTogetherOneIsRefused() throws Exception {
        desk.workbench().airdock.installPySpark();
        restartAs(ISOLATED);
        List<List<String>> notes =
                Stream.of("one", "two", "three").map(this::note).toList();

        notes.stream().map(note -> desk.post(note.get(0) + "/runs")).toList().forEach(desk.api()::ended);

        Map<Boolean, List<List<String>>> ran = notes.stream()
                .collect(Collectors.partitioningBy(
                        note -> desk.status(note.get(0)).equals("FINISHED")));
        assertThat(ran.get(false))
                .singleElement()
                .satisfies(note -> assertThat(desk.output(note.get(0)))
                        .contains("limit on Spark drivers is 2", "interpreters.drivers")
                        .doesNotContain("Exception"));
        assertThat(desk.processes("SparkSubmit")).hasSize(2);
        streaming = ran.get(true).get(0);
        querying = ran.get(true).get(1);
    }

    @Test
    @Order(3)
    void oneApplicationLeavesAnExecutorForTheOther() throws IOException {
        desk.begin(streaming.get(1));

        assertThat(desk.run(querying.get(2))).contains("(0,20)");

        assertThat(desk.status(streaming.get(1))).isEqualTo("RUNNING");
        desk.rescue(streaming.get(1) + "/cancel");
        desk.run(streaming.get(3));
    }

    @Test
    @Order(4)
    void pysparkRunsOnAClusterThatWasMadeBeforeItWasInstalled() {
        Installation.assumePySpark();

        assertThat(desk.run(querying.get(4))).contains("30");
        assertThat(desk.processes("zeppelin_python.py")).hasSize(1);
    }

    @Test
    @Order(5)
    void anIdleNoteGivesBackItsExecutorsAndThenItsDriverButAStreamKeepsItsOwn() {
        await().atMost(Installation.PATIENCE).until(() -> desk.executors().isEmpty());
        assertThat(desk.interpreterOf(querying.get(0))).isPresent();

        await().atMost(Installation.PATIENCE)
                .until(() -> desk.interpreterOf(querying.get(0)).isEmpty());

        assertThat(desk.interpreterOf(streaming.get(0))
                        .orElseThrow()
                        .get("streaming")
                        .asBoolean())
                .isTrue();
        assertThat(desk.processes("SparkSubmit")).hasSize(1);
        assertThat(desk.processes("zeppelin_python.py")).isEmpty();
    }

    private List<String> note(String name) {
        return desk.note(
                name,
                "%spark val sums = sc.parallelize(1 to 9).map(n => (n % 2, n)).reduceByKey(_ + _).cache()",
                "%spark sc.parallelize(1 to 9999, 9999).foreach { _ => " + desk.sign() + "Thread.sleep(500) }",
                "%spark sums.collect()",
                """
                %spark spark.readStream.format("rate").load().writeStream.format("noop")
                  .trigger(org.apache.spark.sql.streaming.Trigger.ProcessingTime("365 days")).start()""",
                "%pyspark print(sc.parallelize(range(4)).map(lambda n: n * 5).sum())");
    }

    private void restartAs(String spec) {
        desk.api().succeeded(desk.post(CLUSTER + "/stop"));
        desk.api().succeeded(desk.api().call("PUT", CLUSTER, spec));
        desk.api().succeeded(desk.post(CLUSTER + "/start"));
    }
}
