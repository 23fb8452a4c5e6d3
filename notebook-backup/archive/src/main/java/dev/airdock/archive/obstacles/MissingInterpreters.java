package dev.airdock.archive.obstacles;

import java.util.Optional;

/** What to use in place of an interpreter that a cluster lacks, or has but cannot start. */
final class MissingInterpreters {
    static final String ADD_JARS =
            "Add the library to the cluster with `airdock libraries add`. Then delete this paragraph.";

    private static final String USE_PYSPARK = "Use %pyspark, which runs plain Python too.";
    private static final String REWRITE = "Rewrite it for %spark, %pyspark or %sql.";

    private MissingInterpreters() {}

    static Obstacle absent(String name, Interpreters cluster) {
        if (name.equals("dep") || name.endsWith(".dep")) {
            return new Obstacle("Zeppelin has removed %" + name + ".", ADD_JARS);
        }
        if (!cluster.hasPySpark() && (name.equals("pyspark") || name.equals("spark.pyspark"))) {
            return noPySpark();
        }
        return new Obstacle("This cluster has no interpreter %" + name + ".", replacement(name, cluster));
    }

    /** Zeppelin lists these whether or not the program behind them is there. */
    static Optional<Obstacle> unusable(String name, String resolved, Interpreters cluster) {
        return switch (resolved) {
            case "spark.pyspark" -> cluster.hasPySpark() ? Optional.empty() : Optional.of(noPySpark());
            case "spark.ipyspark", "python.ipython" -> Optional.of(needs(name, "IPython", USE_PYSPARK));
            case "jupyter.jupyter" -> Optional.of(needs(name, "a Jupyter kernel", REWRITE));
            case "python.conda" -> Optional.of(needs(name, "conda", "Install the packages for the nodes' python3."));
            case "spark.r", "spark.ir", "spark.shiny", "r.r", "r.ir", "r.shiny" ->
                Optional.of(needs(name, "R", REWRITE));
            default -> Optional.empty();
        };
    }

    private static Obstacle noPySpark() {
        return new Obstacle(
                "This cluster has no PySpark.",
                "Have an admin run `airdock runtimes install pyspark`, then stop and start the cluster.");
    }

    private static Obstacle needs(String name, String program, String fix) {
        return new Obstacle("%" + name + " needs " + program + ", which Airdock does not install.", fix);
    }

    private static String replacement(String name, Interpreters cluster) {
        return switch (name.replaceFirst("^spark2?\\.", "").split("\\.", -1)[0]) {
            case "sh", "bash" -> "Run the commands from %spark: import sys.process._; Seq(\"bash\", \"-c\", \"ls\").!!";
            case "python", "python3", "ipython", "ipyspark" -> USE_PYSPARK;
            case "markdown" -> "Use %md.";
            case "angular" -> "Put plain HTML in %md, or print it from %spark after \"%html \".";
            case "cassandra" ->
                cluster.hasCassandra()
                        ? "Query the table from %sql, as cassandra.KEYSPACE.TABLE."
                        : "Import the note into a cluster that runs Cassandra.";
            case "hive", "presto", "trino", "athena" -> "Use %sql, on tables that Spark has read.";
            case "jdbc", "psql", "postgres", "mysql" ->
                "Read the table in %spark with spark.read.jdbc, with the driver's jar in the spec's spark.jars.";
            case "livy", "livy2", "spark2", "spark", "scala", "sql", "pyspark" ->
                "Use %spark, %pyspark or %sql, which run on this cluster's own Spark.";
            case "flink", "pig", "beam", "scalding", "r", "sparkr" -> REWRITE;
            default ->
                "Use one that it has: %" + String.join(", %", cluster.settings().keySet()) + ".";
        };
    }
}
