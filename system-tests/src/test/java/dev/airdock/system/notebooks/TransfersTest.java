package dev.airdock.system.notebooks;

import static dev.airdock.system.Workbench.CLUSTER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.airdock.system.Api;
import dev.airdock.system.Workbench;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Import and export, on real Zeppelin. */
@ExtendWith(Workbench.Shared.class)
class TransfersTest {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final String ROUTE = "/clusters/" + CLUSTER;
    private static final String FOLDER = "/transfers";

    private final Workbench workbench;
    private final Api api;

    @TempDir
    Path disk;

    TransfersTest(Workbench workbench) {
        this.workbench = workbench;
        this.api = workbench.api;
    }

    @AfterEach
    void deleteOurNotes() {
        ours().values().forEach(id -> api.call("DELETE", ROUTE + "/notes/" + id, ""));
    }

    @Test
    void theCorpusOpensWithTheSameParagraphsAndItsFlinkAndShellAreNamed() throws IOException {
        String shared = System.getenv("AIRDOCK_SHARED");
        assumeTrue(shared != null || "true".equals(System.getenv("CI")), "AIRDOCK_SHARED names no corpus of notes");
        assertThat(shared).as("AIRDOCK_SHARED").isNotNull();

        JsonNode report = workbench
                .airdock
                .succeed("notes", "import", CLUSTER, shared + "/notebooks", "--folder", FOLDER, "-o", "json")
                .json();

        assertThat(states(report)).hasSizeGreaterThanOrEqualTo(7).containsOnly("IMPORTED");
        for (JsonNode item : report.get("items")) {
            String file = Files.readString(Path.of(shared, item.get("file").asString()));
            JsonNode original = JSON.readTree(file.substring(file.indexOf("{\n")));
            JsonNode opened = api.get(ROUTE + "/notes/" + item.get("id").asString());
            if (original.has("cells")) {
                assertThat(texts(opened).stream().map(text -> text.substring(text.indexOf('\n') + 1)))
                        .containsExactlyElementsOf(original.get("cells")
                                .valueStream()
                                .map(cell -> cell.get("source")
                                        .valueStream()
                                        .map(JsonNode::asString)
                                        .collect(Collectors.joining()))
                                .toList());
            } else {
                assertThat(texts(opened)).isEqualTo(texts(original));
                assertThat(opened.findValues("results")).isEqualTo(original.findValues("results"));
            }
        }
        assertThat(ours()).containsKey(FOLDER + "/notebooks/zeppelin-0.7/Zeppelin Tutorial/Basic Features (Spark)");
        assertThat(report.findValuesAsString("cause"))
                .contains("This cluster has no interpreter %flink.", "This cluster has no interpreter %sh.")
                .noneMatch(cause -> cause.matches(".*(%md|%sql|%spark\\.conf|no longer has).*"));
    }

    @Test
    void tenGoodNotesOfEveryAgeAreImportedOnceAndTwoBadOnesAreNamed() throws IOException {
        List<String> dates = List.of(
                "Feb 13, 2015 11:16:21 PM",
                "Feb 13, 2024, 11:16:21\u202fPM",
                "2021-07-01 10:00:00.123",
                "2016-06-20T09:00:00+0000",
                "13.02.2017 23:16");
        Map<String, String> files = new TreeMap<>(Map.of("cut.zpln", "{\"paragraphs\": [{\"te", "empty.zpln", ""));
        for (int n = 0; n < 10; n++) {
            files.put(
                    n < 4 ? "2ABCDEFG" + n + "/note.json" : "n" + n + ".zpln",
                    (n % 2 == 0 ? "\uFEFF" : "") + """
                    {"name": "n%d", "paragraphs": [{"text": "%%md %1$d", "dateCreated": "%s", "dateUpdated": "%2$s"}]}""".formatted(n, dates.get(n % dates.size())));
        }
        Map<String, String> cutOff = new TreeMap<>(files);
        cutOff.keySet().removeIf(name -> name.endsWith(".zpln"));
        importZip(api, zip(cutOff), FOLDER);

        JsonNode report = importZip(api, zip(files), FOLDER);

        assertThat(states(report).stream().collect(Collectors.groupingBy(state -> state, Collectors.counting())))
                .isEqualTo(Map.of("PRESENT", 4L, "IMPORTED", 6L, "FAILED", 2L));
        assertThat(report.at("/items/4").toString()).contains("cut.zpln", "truncated");
        assertThat(report.at("/items/5").toString()).contains("empty.zpln", "is empty");
        assertThat(contents())
                .hasSize(10)
                .allSatisfy(
                        (path, texts) -> assertThat(texts).containsExactly("%md " + path.charAt(path.length() - 1)));
    }

    @Test
    void anyNameSurvivesARestartAndAnExport() throws IOException {
        List<String> kept =
                List.of("C++ 100% (a/b?) #1", "😀 売上 «\"Продажи\"»", "wait... tmp: a%2Fb", "%2e%2e/%2e%2e/x");
        Map<String, String> files = new TreeMap<>(Map.of("../../../outside.zpln", note("outside", "%md out")));
        Stream.concat(kept.stream(), Stream.of("売".repeat(200) + 1, "売".repeat(200) + 2, ".a\\b"))
                .forEach(name -> files.put(files.size() + ".zpln", note(name, "%md " + name)));

        JsonNode report = importZip(api, zip(files), FOLDER);

        assertThat(report.get("items")
                        .valueStream()
                        .map(item -> item.get("remarks").size()))
                .containsExactly(1, 0, 0, 0, 0, 1, 1, 1);
        Map<String, List<String>> imported = contents();
        assertThat(imported).hasSize(8).containsKey(FOLDER + "/outside");
        kept.forEach(name -> assertThat(imported).containsEntry(FOLDER + "/" + name, List.of("%md " + name)));
        assertThat(workbench.airdock.files(file -> file.toString().matches(".*/(outside|x)_\\w+\\.zpln")))
                .isNotEmpty()
                .allMatch(file -> file.toString().contains(FOLDER + "/"));

        api.succeeded(api.call("POST", ROUTE + "/zeppelin/restart", ""));
        assertThat(contents()).isEqualTo(imported);

        String export = disk.resolve("all.zip").toString();
        workbench.airdock.succeed("notes", "export", CLUSTER, "-f", export);
        deleteOurNotes();
        importZip(api, Files.readAllBytes(Path.of(export)), "/");
        assertThat(contents()).isEqualTo(imported);
    }

    @Test
    void anotherUsersNoteIsNeitherReplacedNorExported() throws IOException {
        String secret = api.importNote(CLUSTER, FOLDER + "/plan", "%md secret");
        api.call("PUT", secret + "/permissions", """
                {"owners": ["admin"], "readers": ["admin"], "runners": ["admin"], "writers": ["admin"]}""");
        Api analyst = new Api(
                api.url(),
                api.call("POST", "/tokens", "{\"name\": \"importer\", \"role\": \"analyst\"}")
                        .get("token")
                        .asString());
        String own = note("plan", "%dep z.load(\"a:b:1\")");

        assertThat(analyst.send("POST", ROUTE + "/notes?path=" + FOLDER + "/plan", own.getBytes(UTF_8))
                        .statusCode())
                .isEqualTo(409);
        JsonNode beside = importZip(analyst, zip(Map.of("a.zpln", own)), FOLDER).at("/items/0");

        assertThat(beside.get("path").asString()).isEqualTo(FOLDER + "/plan (2)");
        assertThat(beside.at("/willNotRun/0/fix").asString()).contains("libraries add");
        assertThat(states(importZip(analyst, zip(Map.of("a.zpln", own)), FOLDER)))
                .containsExactly("PRESENT");
        assertThat(texts(api.get(secret))).containsExactly("%md secret");
        assertThat(api.get(ROUTE + "/notes/" + beside.get("id").asString() + "/permissions")
                        .at("/owners/0")
                        .asString())
                .isEqualTo("importer");
        assertThat(analyst.send("GET", secret + "/export", new byte[0]).statusCode())
                .isEqualTo(403);
        assertThat(entries(analyst.send("GET", ROUTE + "/export", new byte[0]).body()))
                .filteredOn(name -> name.startsWith("notebook" + FOLDER))
                .containsExactly(
                        "notebook" + FOLDER + "/plan (2)_" + beside.get("id").asString() + ".zpln");
    }

    @Test
    void aDownloadsNameStaysInsideItsHeader() {
        String note = api.importNote(CLUSTER, FOLDER + "/売上\"; x=\"1", "%md hi");

        HttpResponse<byte[]> reply = api.send("GET", note + "/export?format=ipynb", new byte[0]);

        assertThat(reply.headers().firstValue("Content-Disposition").orElseThrow())
                .matches(
                        "attachment; filename=\"[ -~&&[^\"]]+\"; filename\\*=UTF-8''%E5%A3%B2%E4%B8%8A_%3B%20x%3D_1\\.ipynb");
        assertThat(JSON.readTree(reply.body()).at("/cells/0/source").asString()).isEqualTo("hi");
    }

    private static JsonNode importZip(Api as, byte[] zip, String folder) {
        HttpResponse<byte[]> reply = as.send("POST", ROUTE + "/imports?folder=" + folder, zip);
        assertThat(reply.statusCode()).as(() -> new String(reply.body(), UTF_8)).isEqualTo(200);
        return JSON.readTree(reply.body());
    }

    private Map<String, String> ours() {
        return api.list(ROUTE + "/notes?search=" + FOLDER + "/").stream()
                .collect(Collectors.toMap(
                        note -> note.get("path").asString(),
                        note -> note.get("id").asString()));
    }

    private Map<String, List<String>> contents() {
        Map<String, List<String>> contents = new TreeMap<>();
        ours().forEach((path, id) -> contents.put(path, texts(api.get(ROUTE + "/notes/" + id))));
        return contents;
    }

    private static List<String> texts(JsonNode note) {
        return note.get("paragraphs")
                .valueStream()
                .map(paragraph -> paragraph.path("text").asString(""))
                .toList();
    }

    private static List<String> states(JsonNode report) {
        return report.findValuesAsString("state");
    }

    private static String note(String name, String text) {
        return JSON.writeValueAsString(Map.of("name", name, "paragraphs", List.of(Map.of("text", text))));
    }

    private static byte[] zip(Map<String, String> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static List<String> entries(byte[] bytes) throws IOException {
        List<String> names = new ArrayList<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                names.add(entry.getName());
            }
        }
        return names;
    }
}
