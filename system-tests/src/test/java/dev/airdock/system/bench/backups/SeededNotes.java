package dev.airdock.system.bench.backups;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.system.Installation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Notes as Zeppelin saves them: code and prose, with tables, logs and images for results. No two are alike. */
public final class SeededNotes {
    private static final int MEAN_BYTES = 100_000;

    /** Sizes are log-normal. With this, half of the notes are under 50 kB, and one in 200 is over 1 MB. */
    private static final double SPREAD = 1.2;

    private static final int PARAGRAPH_OVERHEAD = 700;

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS").withZone(ZoneOffset.UTC);

    private static final List<String> WORDS = List.of("""
            order customer amount region day total price count user event session product store revenue status country \
            device score model train feature label month week source campaign click visit basket refund margin cost \
            supplier stock delay route driver sensor reading alert account balance payment invoice churn cohort segment \
            forecast error latency request version channel category discount rating review search query page""".split(" "));

    /** Each {@code #} becomes a name, and each {@code ?} a number. */
    private static final List<String> CODE = List.of(
            "val # = spark.table(\"cassandra.#.#\").where($\"#\" > ?)",
            "  .groupBy(\"#\", \"#\").agg(sum(\"#\").as(\"#\"), countDistinct(\"#\"))",
            "  .join(#, Seq(\"#\"), \"left\").withColumn(\"#\", col(\"#\") / ?)",
            "SELECT #, #, avg(#) AS # FROM #.# WHERE # BETWEEN ? AND ? GROUP BY 1, 2",
            "# = #.toPandas().pivot_table(index='#', columns='#', values='#')",
            "plt.plot(#['#'], #['#'], label='#')",
            "// The # of each # is taken from #, unless # is over ?.",
            "z.show(#.orderBy(desc(\"#\")).limit(?))");

    private final SplittableRandom random;

    private SeededNotes(long seed) {
        random = new SplittableRandom(seed);
    }

    /** The folder in which that local cluster's Zeppelin keeps its notes. */
    public static Path notebookOf(Installation airdock, String cluster) throws IOException {
        String probe = airdock.api().importNote(cluster, "/probe", "%md probe");
        Path file = airdock.files(path -> path.getFileName().toString().matches("probe_.*\\.zpln"))
                .get(0);
        airdock.api().call("DELETE", probe, "");
        return file.getParent();
    }

    /** Notes of different seeds have different ids and folders. */
    public static void write(Path notebook, int count, int seed) {
        SplittableRandom sizes = new SplittableRandom(seed);
        double[] weights = IntStream.range(0, count)
                .mapToDouble(i -> Math.exp(SPREAD * sizes.nextGaussian()))
                .toArray();
        double scale = (double) count * MEAN_BYTES / Arrays.stream(weights).sum();
        IntStream.range(0, count).parallel().forEach(i -> {
            SeededNotes writer = new SeededNotes(seed * 1_000_000L + i);
            String id = id(seed, i);
            String title = writer.name() + " " + i;
            Path folder = notebook.resolve("seed %d/team %d/project %d".formatted(seed, i / 500, i / 25));
            try {
                Files.write(
                        Files.createDirectories(folder).resolve(title + "_" + id + ".zpln"),
                        writer.note(id, title, (int) (weights[i] * scale)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    static String id(int seed, int index) {
        return "2%02dN%05d".formatted(seed, index);
    }

    private byte[] note(String id, String title, int bytes) {
        ObjectNode note = JsonMapper.shared().createObjectNode();
        ArrayNode paragraphs = note.putArray("paragraphs");
        for (int left = bytes; left > 0; ) {
            left -= fill(paragraphs.addObject(), left);
        }
        note.put("name", title).put("id", id).put("defaultInterpreterGroup", "spark");
        return note.toPrettyString().getBytes(UTF_8);
    }

    /** Returns about how many bytes the paragraph takes. */
    private int fill(ObjectNode paragraph, int room) {
        String text = "%spark\n" + lines(random.nextInt(100, 1500), this::code);
        int kind = random.nextInt(20);
        String type = kind < 1 ? "IMG" : kind < 6 ? "TABLE" : "TEXT";
        String data = switch (type) {
            case "IMG" -> image(Math.min(room, random.nextInt(15_000, 100_000)));
            case "TABLE" -> table(Math.min(room, random.nextInt(1_000, 50_000)));
            default -> lines(random.nextInt(1500), this::logLine);
        };
        Instant at = Instant.ofEpochMilli(random.nextLong(1_700_000_000_000L, 1_790_000_000_000L));
        paragraph.put("text", text).put("user", word()).put("dateUpdated", TIME.format(at));
        paragraph
                .putObject("config")
                .put("colWidth", 12.0)
                .put("fontSize", 9.0)
                .put("enabled", true)
                .put("editorMode", "ace/mode/scala")
                .putObject("editorSetting")
                .put("language", "scala")
                .put("editOnDblClick", false)
                .put("completionSupport", true);
        paragraph.putObject("settings").putObject("params");
        paragraph
                .putObject("results")
                .put("code", "SUCCESS")
                .putArray("msg")
                .addObject()
                .put("type", type)
                .put("data", data);
        paragraph
                .put("id", "paragraph_" + at.toEpochMilli() + "_" + random.nextInt(Integer.MAX_VALUE))
                .put("dateStarted", TIME.format(at))
                .put("dateFinished", TIME.format(at.plusMillis(random.nextInt(90_000))))
                .put("status", "FINISHED");
        // A tab and the end of a line take two bytes in JSON.
        long escapes = data.chars().filter(c -> c < ' ').count();
        return PARAGRAPH_OVERHEAD + text.length() + data.length() + (int) escapes;
    }

    /** A PNG is compressed already, so random bytes stand for one. */
    private String image(int length) {
        byte[] png = new byte[length * 3 / 4];
        random.nextBytes(png);
        return Base64.getEncoder().encodeToString(png);
    }

    private String table(int length) {
        List<Supplier<String>> columns =
                Stream.generate(this::column).limit(random.nextInt(3, 12)).toList();
        return columns.stream().map(column -> name()).collect(Collectors.joining("\t", "", "\n"))
                + lines(length, () -> columns.stream().map(Supplier::get).collect(Collectors.joining("\t")));
    }

    private Supplier<String> column() {
        List<String> few =
                Stream.generate(this::name).limit(random.nextInt(2, 20)).toList();
        int most = (int) Math.pow(10, random.nextInt(1, 7));
        return switch (random.nextInt(12)) {
            case 0 -> () -> new UUID(random.nextLong(), random.nextLong()).toString();
            case 1, 2 ->
                () -> LocalDate.ofEpochDay(random.nextInt(20_000, 20_700)).toString();
            case 3, 4, 5 -> () -> String.valueOf(random.nextInt(most));
            case 6, 7 -> () -> random.nextInt(most) + "." + random.nextInt(100);
            default -> () -> few.get(random.nextInt(few.size()));
        };
    }

    private String code() {
        StringBuilder line = new StringBuilder();
        for (char c : CODE.get(random.nextInt(CODE.size())).toCharArray()) {
            line.append(c == '#' ? name() : c == '?' ? random.nextInt(1000) : c);
        }
        return line.toString();
    }

    private String logLine() {
        return name() + ": org.apache.spark.sql.DataFrame = [" + name() + ": string, " + name() + ": bigint ... "
                + random.nextInt(40) + " more fields]";
    }

    private String name() {
        return random.nextBoolean() ? word() : word() + "_" + word();
    }

    private String word() {
        return WORDS.get(random.nextInt(WORDS.size()));
    }

    private static String lines(int length, Supplier<String> line) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(line.get()).append('\n');
        }
        return text.toString();
    }
}
