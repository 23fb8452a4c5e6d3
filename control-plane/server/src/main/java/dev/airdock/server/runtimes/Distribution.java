package dev.airdock.server.runtimes;

import dev.airdock.core.engines.Spark;
import dev.airdock.core.engines.Zeppelin;
import dev.airdock.server.http.Refusal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An archive of Apache's, and what a runtime takes from it. */
enum Distribution {
    /** Laid out as the headless Zeppelin is, so that one configuration runs both. */
    ZEPPELIN(
            Zeppelin.RUNTIME,
            "zeppelin/zeppelin-0.12.1/zeppelin-0.12.1-bin-all.tgz",
            "zeppelin-(0\\.12\\.\\d+).*",
            List.of(
                    Part.needed("Zeppelin's server", "lib/zeppelin-server-.*\\.jar", "$0"),
                    Part.needed("the web UI", "zeppelin-web-angular-.*\\.war", "web/angular.war"),
                    Part.needed("the classic web UI", "zeppelin-web-\\d.*\\.war", "web/classic.war"),
                    Part.needed("the interpreters' API", "interpreter/zeppelin-interpreter-shaded-.*\\.jar", "$0"),
                    Part.needed("Spark's interpreter", "interpreter/spark/scala-2\\.12/.*\\.jar", "$0"),
                    Part.optional("(lib|interpreter|plugins|licenses)/.*|LICENSE|NOTICE")),
            Map.of("server.options", "# The server of Apache's distribution needs no options of its own.\n")),

    /** Spark's source release is a tenth of the size of the others, and holds the same Python. */
    PYSPARK(
            Spark.PYTHON_RUNTIME,
            "spark/spark-3.5.10/spark-3.5.10.tgz",
            "spark-(3\\.5\\.\\d+).*",
            List.of(
                    Part.needed("PySpark", "python/(pyspark/.*)", "$1"),
                    Part.needed("Py4J", "python/lib/py4j-.*-src\\.zip", "py4j.zip"),
                    Part.optional("LICENSE|NOTICE")),
            Map.of());

    /**
     * Files to take, by their path below the archive's one folder.
     *
     * @param neededAs what the files are, where the runtime cannot do without them
     * @param target their path in the runtime, as a replacement for the pattern
     */
    record Part(@Nullable String neededAs, Pattern source, String target) {

        static Part needed(String what, String source, String target) {
            return new Part(what, Pattern.compile(source), target);
        }

        static Part optional(String source) {
            return new Part(null, Pattern.compile(source), "$0");
        }
    }

    final String runtime;
    final String archive;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<Part> parts;

    /** Files that the runtime has and the archive lacks, with their text. */
    @SuppressWarnings("ImmutableEnumChecker")
    final Map<String, String> additions;

    /** The archive's one folder, in the releases that Airdock can run. Its group is the version. */
    final Pattern folder;

    Distribution(String runtime, String archive, String folder, List<Part> parts, Map<String, String> additions) {
        this.runtime = runtime;
        this.archive = archive;
        this.folder = Pattern.compile(folder);
        this.parts = parts;
        this.additions = additions;
    }

    static Distribution named(String name) {
        return Stream.of(values())
                .filter(distribution -> distribution.runtime.equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid(
                        "name",
                        name,
                        "'" + name + "' is no runtime that can be installed.",
                        "Use zeppelin or pyspark."));
    }

    String fileName() {
        return archive.substring(archive.lastIndexOf('/') + 1);
    }
}
