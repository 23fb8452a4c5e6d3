package dev.airdock.system.bench.backups;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.bench.Row;
import dev.airdock.system.bench.Scoreboard;
import dev.airdock.system.bench.Stopwatch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/**
 * Backs up notes that no side has seen before, and restores them where they are missing, beside {@code aws s3 sync} and
 * restic on the same S3 server.
 */
@ExtendWith(Scoreboard.Shared.class)
class BackupBench {
    private static final String NAME = "notes";
    private static final String CLUSTER = "/clusters/" + NAME;
    private static final String SPEC = """
            {"name": "notes", "provider": "local", "nodeGroups": [
              {"name": "main", "instanceType": "local.small", "count": 1, "services": ["spark", "zeppelin"]}]}""";
    private static final int SMALL_ROUNDS = 5;

    /** By the work and who did it. */
    private final Map<String, List<Duration>> times = new HashMap<>();

    private Api api;
    private Tools tools;
    private Path home;
    private Path notebook;
    private String backupId;

    @Test
    void backUpAndRestore(Scoreboard scoreboard) throws Exception {
        Tools.assumeInstalled();
        try (Installation airdock = new Installation()) {
            // A backup that the new notes caused by themselves would do the work of the one that is timed.
            airdock.environment.put("AIRDOCK_BACKUPS_SPACING", "1h");
            airdock.up();
            api = airdock.api();
            tools = new Tools(airdock);
            home = airdock.home;
            api.succeeded(api.call("PUT", CLUSTER, SPEC));
            notebook = SeededNotes.notebookOf(airdock, NAME);

            for (int seed = 1; seed <= SMALL_ROUNDS; seed++) {
                round(20, seed);
                for (JsonNode note : api.list(CLUSTER + "/notes")) {
                    api.call("DELETE", CLUSTER + "/notes/" + note.get("id").asString(), "");
                }
            }
            score(scoreboard, 20);
            round(10_000, 0);
            score(scoreboard, 10_000);
            // A stop would otherwise wait for a final backup.
            tools.run(home, "rm", "-r", notebook.resolve("seed 0"));
        }
    }

    private void round(int count, int seed) throws Exception {
        SeededNotes.write(notebook, count, seed);
        Path notes = notebook.resolve("seed " + seed);
        Path work = Files.createDirectory(home.resolve("round " + seed));
        String prefix = "s3://airdock/sync-" + seed;
        String repository = "restic-" + seed;
        tools.restic(work, repository, "init");

        time(
                "backup airdock",
                () -> backupId = ask("/backups", "", count).get("backupId").asString());
        time("backup restic", () -> tools.restic(notes, repository, "backup", "."));
        time("backup aws", () -> tools.sync(notes, prefix));

        Path original = Files.move(notes, work.resolve("original"));
        time("restore restic", () -> tools.restic(work, repository, "restore", "latest", "--target", "restic"));
        time("restore aws", () -> tools.sync(prefix, work.resolve("aws")));
        time("restore airdock", () -> ask("/restores", "{\"backupId\": \"" + backupId + "\"}", count));

        for (Path restored : List.of(notes, work.resolve("restic"), work.resolve("aws"))) {
            tools.run(work, "diff", "--recursive", "--brief", original, restored);
        }
        assertThat(api.get(CLUSTER + "/notes/" + SeededNotes.id(seed, count - 1))
                        .get("paragraphs"))
                .isNotEmpty();
        System.out.printf(
                "%d notes, in a zip of %s bytes%n",
                count, api.get("/backups/" + backupId).get("bytes"));
    }

    private JsonNode ask(String route, String body, int count) {
        JsonNode result = api.succeeded(api.call("POST", CLUSTER + route, body)).get("result");
        assertThat(result.get("noteCount").asInt()).isEqualTo(count);
        return result;
    }

    private void time(String what, Stopwatch.Work work) throws Exception {
        // No side pays for writing out what another has left in the page cache.
        tools.run(home, "sync", "--file-system", ".");
        Duration took = Stopwatch.time(work);
        times.computeIfAbsent(what, first -> new ArrayList<>()).add(took);
        System.out.printf("%s: %.2f s%n", what, Row.seconds(took));
    }

    private void score(Scoreboard scoreboard, int count) {
        for (String work : List.of("backup", "restore")) {
            Duration baseline = Collections.min(List.of(median(work + " aws"), median(work + " restic")));
            scoreboard.add(Row.faster(work + "-" + count + "-notes", median(work + " airdock"), baseline, 2));
        }
        times.clear();
    }

    private Duration median(String what) {
        return Stopwatch.percentile(50, times.get(what));
    }
}
