package dev.airdock.archive.obstacles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.archive.formats.Code;
import dev.airdock.archive.formats.NoteFile;
import dev.airdock.archive.obstacles.Interpreters.Setting;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class ObstaclesTest {
    private static final Interpreters CLUSTER = new Interpreters(
            Map.of(
                    "spark", new Setting("spark", List.of("spark", "sql", "pyspark", "ipyspark", "r")),
                    "md", new Setting("md", List.of("md")),
                    "warehouse", new Setting("jdbc", List.of("sql"))),
            true,
            true);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %dep⏎z.load("a:b:1")                               | removed %dep             | libraries add
            %spark.dep z.reset()                               | removed %spark.dep       | libraries add
            %sh(timeout=5) ls                                  | no interpreter %sh       | sys.process
            %cassandra select 1                                | %cassandra               | cassandra.KEYSPACE.TABLE
            %neo4j match                                       | %neo4j                   | %warehouse
            %spark.r 1                                         | needs R                  | Rewrite
            val n = sc.accumulator(0)                          | sc.accumulator           | longAccumulator
            %spark val q = '"'; df.saveAsParquetFile("a")      | saveAsParquetFile        | write.parquet
            import org.apache.spark.streaming.kafka._          | streaming.kafka          | readStream
            LassoWithSGD.train(points, 9)                      | LassoWithSGD.train       | LinearRegression
            %pyspark⏎sqlContext.jsonFile('a') # it's old       | sqlContext.jsonFile      | spark.read.json
            %pyspark from pyspark.ml import OneHotEncoderEstimator | OneHotEncoderEstimator | OneHotEncoder,
            %pyspark⏎if a:⏎  print "b"                         | Python 2                 | print(
            %pyspark⏎!pip install a                            | !pip install a           | bootstrap
            """)
    void namesTheCauseAndWhatReplacesIt(String text, String cause, String fix) {
        assertThat(obstacles(CLUSTER, "", text)).singleElement().satisfies(obstacle -> {
            assertThat(obstacle.cause()).contains(cause);
            assertThat(obstacle.fix()).contains(fix);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "// sc.accumulator(0)",
                "/* a /* b */ sc.accumulator(0) */ 1",
                "println(\"a \\\" sc.accumulator(0)\")",
                "val s = \"\"\"⏎%dep sc.accumulator \"a\"\"\"\"; val t = \"df.mapWith\"",
                "%pyspark '''⏎sqlContext.jsonFile⏎print a⏎!ls⏎''' # sqlContext.load",
                "%pyspark sc.accumulator(0); rdd.mapPartitionsWithSplit(f); LassoWithSGD.train(a)",
                "%pyspark⏎print (1)⏎x = (a⏎  %b)⏎y = a \\⏎ %b",
                "df.registerTempTable(\"t\"); a.unionAll(b); sqlContext.jsonFile(\"a\"); SVMWithSGD.train(a, 1)",
                "sc.longAccumulator; misc.accumulator; df.mapWithState(f)",
                "import org.apache.spark.streaming.kafka010._",
                "def mapWith(a: Int) = a; things.mapWith(1)",
                "%md Once we used %dep and sc.accumulator(0)",
                "%sql select SchemaRDD from t",
                "%warehouse(db=a) select 1",
                "%spark.conf⏎a b",
                "%flink⏎"
            })
    void letsLookAlikesAndLivingCallsPass(String text) {
        assertThat(obstacles(CLUSTER, "spark", text)).isEmpty();
    }

    @Test
    void judgesByWhatThisClusterHas() {
        Interpreters bare = new Interpreters(CLUSTER.settings(), false, false);

        assertThat(obstacles(bare, "", "%pyspark 1").get(0).fix()).contains("runtimes install");
        assertThat(obstacles(bare, "", "%cassandra select 1").get(0).fix()).contains("a cluster that runs Cassandra");
    }

    @Test
    void namesAParagraphThatReliedOnAnotherDefault() {
        assertThat(obstacles(CLUSTER, "md", "# Title").get(0).fix()).isEqualTo("Begin it with %md.");
        assertThat(obstacles(CLUSTER, "python", "import os").get(0).fix()).contains("%pyspark");
    }

    @Test
    void readsAnyTextToItsEnd() {
        Random random = new Random(5);
        List<String> pieces = List.of("\"", "'", "\"\"\"", "'''", "\\", "/*", "*/", "//", "#", "\n", "%", "(", "😀");
        for (int round = 0; round < 2_000; round++) {
            String text = random.ints(random.nextInt(12), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            assertThat(Code.bareScala(text)).hasSameSizeAs(text);
            assertThat(Code.barePython(text)).hasSameSizeAs(text);
        }
    }

    private static List<Obstacle> obstacles(Interpreters cluster, String formerDefault, String text) {
        NoteFile note = NoteFile.of(JsonMapper.shared()
                .valueToTree(Map.of(
                        "defaultInterpreterGroup",
                        formerDefault,
                        "paragraphs",
                        List.of(Map.of("text", text.replace('⏎', '\n'))))));
        return Obstacles.of(note, cluster).values().stream()
                .flatMap(List::stream)
                .toList();
    }
}
