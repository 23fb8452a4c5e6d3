package dev.airdock.system.bench.wide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Server;
import dev.airdock.system.bench.Scoreboard;
import dev.airdock.system.bench.backups.SeededNotes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Times what {@link WideBench} cannot, on one real node: with a small notebook, and then with a large one. */
@ExtendWith(Scoreboard.Shared.class)
class WideNotesBench {
    private static final String NAME = "real";
    private static final String SPEC = """
            {"name": "real", "provider": "local",
             "nodeGroups": [{"name": "main", "instanceType": "local.medium", "count": 1}]}""";
    private static final String TABLE = """
            %spark com.datastax.spark.connector.cql.CassandraConnector(sc).withSessionDo { session =>
              session.execute("CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 1}")
              session.execute("CREATE TABLE shop.sales (id bigint PRIMARY KEY, cents bigint)")
            }""";
    private static final int ROUNDS = 3;

    @TempDir
    Path folder;

    @Test
    void toursASmallNotebookAndALargeOne(Scoreboard board) throws Exception {
        try (Installation airdock = new Installation()) {
            // A backup that the new notes caused would share the processors with what is timed.
            airdock.environment.put("AIRDOCK_BACKUPS_SPACING", "1h");
            airdock.up();
            Api api = airdock.api();
            api.succeeded(api.call("PUT", "/clusters/" + NAME, SPEC));
            Path notebook = SeededNotes.notebookOf(airdock, NAME);
            api.succeeded(api.call("POST", api.importNote(NAME, "/Table", TABLE) + "/runs", ""));

            try (Connection database = Server.connect(airdock.json("embedded.json"), "postgres")) {
                Tour tour = new Tour(api, airdock, database, zipOfOneNote());
                tour.patience = Installation.PATIENCE;
                Path code = Files.writeString(folder.resolve("code.txt"), "%spark.sql SELECT 1 AS one");
                tour.variables.putAll(
                        Map.of("cluster", NAME, "first", "0", "folder", "" + folder, "codeFile", "" + code));
                Timings small = measure(tour, api, notebook, 1, 20, 10);
                Timings large = measure(tour, api, notebook, 2, 2_000, 1_000);

                new Comparison("wide-notes", small, large).report(board);
                assertThat(tour.failures).isEmpty();
            }
        }
    }

    /** With that many more notes, and that many rows in a result. */
    private static Timings measure(Tour tour, Api api, Path notebook, int seed, int count, int rows) {
        SeededNotes.write(notebook, count, seed);
        // Zeppelin lists its folder only as it starts.
        api.succeeded(api.call("POST", "/clusters/" + NAME + "/zeppelin/restart", ""));
        tour.variables.putAll(Map.of("seed", "" + seed, "count", "" + count, "rows", "" + rows));
        tour.repeat("notes", 1, new Timings());
        Timings timings = new Timings();
        tour.repeat("notes", ROUNDS, timings);
        tour.repeat("notes-once", 1, timings);
        return timings;
    }

    private static byte[] zipOfOneNote() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("one.zpln"));
            zip.write("{\"name\": \"One\", \"paragraphs\": [{\"text\": \"%md One\"}]}".getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
