import static org.apache.spark.sql.functions.expr;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * The pieces of work that its arguments name. It sets no property and no number of partitions, since the defaults are
 * what is measured. Each piece prints "piece NAME BEGAN ENDED OUTCOME", where the outcome is right, wrong or failed.
 */
public final class HungryJob {
    private static final long JOINED_ROWS = 8_000_000;
    private static final int JOINED_COLUMNS = 12;
    private static final long EXAMPLES = 1_000_000;
    private static final int FEATURES = 128;
    private static final int ITERATIONS = 30;
    private static final long RECORDS = 150_000;
    private static final String CASSANDRA = "org.apache.spark.sql.cassandra";

    /** It returns the check of its result, which is not timed. */
    private interface Piece {
        BooleanSupplier run(SparkSession spark);
    }

    public static void main(String[] names) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        // Waits for the executor.
        spark.range(100).count();
        for (String name : names) {
            Piece piece =
                    switch (name) {
                        case "shuffle" -> HungryJob::shuffle;
                        case "training" -> HungryJob::train;
                        case "write" -> HungryJob::write;
                        default -> throw new IllegalArgumentException(name);
                    };
            long began = System.currentTimeMillis();
            try {
                var check = piece.run(spark);
                report(name, began, System.currentTimeMillis(), check.getAsBoolean() ? "right" : "wrong");
            } catch (Exception e) {
                report(name, began, System.currentTimeMillis(), "failed");
                e.printStackTrace();
            }
        }
        spark.stop();
    }

    private static void report(String name, long began, long ended, String outcome) {
        System.out.println("piece " + name + " " + began + " " + ended + " " + outcome);
    }

    /** Joins two tables, whose columns differ by one wherever their keys are equal. */
    private static BooleanSupplier shuffle(SparkSession spark) {
        String matching = IntStream.range(0, JOINED_COLUMNS)
                .mapToObj(i -> "b%d - a%d = 1".formatted(i, i))
                .collect(Collectors.joining(" and "));
        long matches = table(spark, "a", 1_000_003, 0)
                .join(table(spark, "b", 2_000_003, 1), "key")
                .agg(expr("count_if(" + matching + ")"))
                .first()
                .getLong(0);
        return () -> matches == JOINED_ROWS;
    }

    /** The stride is a prime, so each key comes once, and in no order. Hashes do not compress. */
    private static Dataset<Row> table(SparkSession spark, String prefix, int stride, int offset) {
        Stream<String> columns = IntStream.range(0, JOINED_COLUMNS)
                .mapToObj(i -> "xxhash64(key, %d) + %d as %s%d".formatted(i, offset, prefix, i));
        return spark.range(JOINED_ROWS)
                .selectExpr("id * %d %% %d as key".formatted(stride, JOINED_ROWS))
                .selectExpr(Stream.concat(Stream.of("key"), columns).toArray(String[]::new));
    }

    /** A logistic regression, which must find the plane that labelled its examples. MLlib caches them. */
    private static BooleanSupplier train(SparkSession spark) {
        double[] plane = point(-1);
        StructType schema = new StructType().add("label", "double").add("features", SQLDataTypes.VectorType());
        MapFunction<Long, Row> example = id -> {
            double[] features = point(id);
            return RowFactory.create(dot(features, plane) > 0 ? 1.0 : 0.0, Vectors.dense(features));
        };
        var model = new LogisticRegression()
                .setMaxIter(ITERATIONS)
                .setTol(0)
                .fit(spark.range(EXAMPLES).map(example, Encoders.row(schema)));
        double[] found = model.coefficients().toArray();
        return () -> model.summary().totalIterations() == ITERATIONS
                && dot(found, plane) / Math.sqrt(dot(found, found) * dot(plane, plane)) > 0.999;
    }

    private static double[] point(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] point = new double[FEATURES];
        Arrays.setAll(point, i -> random.nextDouble() - 0.5);
        return point;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** Records of 1 KiB, into the table that is being read. The readers' rows have negative ids. */
    private static BooleanSupplier write(SparkSession spark) {
        MapFunction<Long, Row> record = id -> {
            byte[] body = new byte[1024];
            new SplittableRandom(id).nextBytes(body);
            return RowFactory.create(id, body);
        };
        StructType schema = new StructType().add("id", "long").add("body", "binary");
        Dataset<Row> records = spark.range(RECORDS).map(record, Encoders.row(schema));
        Map<String, String> table = Map.of("keyspace", "hungry", "table", "records");
        records.write().format(CASSANDRA).options(table).mode("append").save();
        return () -> digest(records).equals(digest(spark.read().format(CASSANDRA).options(table).load()));
    }

    private static Row digest(Dataset<Row> records) {
        return records.where("id >= 0")
                .agg(expr("count(*)"), expr("bit_xor(xxhash64(id, body))"))
                .first();
    }
}
