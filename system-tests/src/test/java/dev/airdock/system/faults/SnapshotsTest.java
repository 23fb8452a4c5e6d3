package dev.airdock.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.airdock.system.Api;
import dev.airdock.system.Certificates;
import dev.airdock.system.Cql;
import dev.airdock.system.Installation;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/**
 * A ring of three is saved, deleted under a client that writes, and restored into a ring of two, all with TLS on. {@code
 * -Dairdock.snapshots.mib} sets how much it holds in blobs; it prints how long each operation took.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SnapshotsTest {
    private static final int BLOBS = Integer.getInteger("airdock.snapshots.mib", 4) * 16;
    private static final int BLOB_BYTES = 64 << 10;
    private static final String ORDERS = "\"Shop\".\"Order_1\"";

    private static final List<String> SCHEMA = List.of(
            "CREATE KEYSPACE \"Shop\" WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 3}",
            "CREATE KEYSPACE snapshots WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
            "CREATE TYPE \"Shop\".\"pl;ace\" (\"ci'ty\" text, zip int)",
            "CREATE TABLE " + ORDERS
                    + " (id int, line int, \"a;\"\"é\" text, place frozen<\"pl;ace\">, tag text, gone int,"
                    + " again text, PRIMARY KEY (id, line)) WITH comment = 'it''s; odd'",
            "CREATE TABLE \"Shop\".visits (page int PRIMARY KEY, hits counter)",
            "CREATE TABLE \"Shop\".blobs (id int PRIMARY KEY, content blob)",
            "CREATE TABLE \"Shop\".late (id int PRIMARY KEY, owner int)",
            "CREATE TABLE snapshots.backups (id int PRIMARY KEY, kind int) WITH compression = {'enabled': false}",
            "CREATE INDEX \"ByTag\" ON " + ORDERS + " (tag) USING 'sai'",
            "CREATE INDEX ON snapshots.backups (kind)",
            "CREATE MATERIALIZED VIEW snapshots.by_kind AS SELECT * FROM snapshots.backups"
                    + " WHERE kind IS NOT NULL AND id IS NOT NULL PRIMARY KEY (kind, id)");

    private static final List<String> QUERIES = List.of(
            "SELECT JSON id, line, \"a;\"\"é\", place, tag, again, writetime(tag) FROM " + ORDERS,
            "SELECT JSON id, line FROM " + ORDERS + " WHERE tag = 't3'",
            "SELECT JSON * FROM \"Shop\".visits",
            "SELECT JSON * FROM snapshots.backups",
            "SELECT JSON * FROM snapshots.backups WHERE kind = 2",
            "SELECT JSON * FROM snapshots.by_kind");

    private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
    private Installation airdock;
    private Api api;
    private List<List<String>> answers;
    private String last;

    @BeforeAll
    void up() throws IOException {
        airdock = new Installation();
        airdock.environment.put("AIRDOCK_LOCAL_ENCRYPTED", "true");
        airdock.up();
        api = airdock.api();
        create("old", 3);
    }

    @AfterAll
    void down() throws Exception {
        airdock.close();
    }

    @Test
    @Order(1)
    void aSecondSnapshotSendsOnlyWhatIsNew() throws Exception {
        try (CqlSession cql = connect("old")) {
            SCHEMA.forEach(cql::execute);
            fill(cql);
            JsonNode first = timed(api.call("POST", "/clusters/old/snapshots", ""));

            // The first snapshot has flushed the rows, so only the tombstones and the drops keep these from coming
            // back.
            cql.execute("DELETE FROM " + ORDERS + " WHERE id = 1");
            cql.execute("DELETE FROM " + ORDERS + " WHERE id = 2 AND line > 1");
            cql.execute("ALTER TABLE " + ORDERS + " DROP (gone, again)");
            cql.execute("ALTER TABLE " + ORDERS + " ADD again text");
            cql.execute("UPDATE \"Shop\".visits SET hits = hits + 5 WHERE page = 1");
            JsonNode second = timed(api.call("POST", "/clusters/old/snapshots", ""));

            assertThat(first.get("sentBytes").asLong()).isGreaterThan(3L * BLOBS * BLOB_BYTES);
            assertThat(second.get("bytes").asLong())
                    .isGreaterThan(first.get("bytes").asLong());
            assertThat(second.get("sentBytes").asLong()).isBetween(1L, 200_000L);
            assertThat(airdock.files(path -> path.toString().contains("/snapshots/airdock/")))
                    .isEmpty();
            answers = QUERIES.stream().map(query -> answer(cql, query)).toList();
        }
        assertThat(answers).extracting(List::size).containsExactly(94, 20, 10, 200, 40, 200);
    }

    @Test
    @Order(2)
    void aDeleteWhoseSnapshotFailsLetsClientsBackIn() throws Exception {
        Path folder = airdock.files(path -> path.toString().matches(".*/snapshot-pieces/.*/schema/.*"))
                .get(0)
                .getParent();
        Path aside = Files.move(folder, airdock.home.resolve("aside"));
        Files.writeString(folder, "The store can put nothing under a file.");

        JsonNode delete = api.ended(api.call("DELETE", "/clusters/old?confirm=old", ""));
        Files.delete(folder);
        Files.move(aside, folder);

        assertThat(delete.get("state").asString()).isEqualTo("FAILED");
        assertThat(delete.get("steps").toString()).contains("store the last writes");
        await().atMost(Installation.PATIENCE)
                .until(() -> api.get("/clusters/old").get("health").asString().equals("HEALTHY"));
        assertThat(api.get("/clusters/old").get("state").asString()).isEqualTo("RUNNING");
    }

    @Test
    @Order(3)
    void aDeleteTakesAFinalSnapshotWhileAClientWrites() throws Exception {
        try (CqlSession cql = connect("old")) {
            CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
                for (int id = 0; ; id++) {
                    cql.execute("INSERT INTO \"Shop\".late (id) VALUES (?)", id);
                    acknowledged.add(id);
                }
            });
            await().until(() -> acknowledged.size() > 10);
            timed(api.call("DELETE", "/clusters/old?confirm=old", ""));
            assertThatThrownBy(writer::join).hasCauseInstanceOf(DriverException.class);
        }

        List<JsonNode> left = api.list("/snapshots?cluster=old");
        assertThat(left)
                .extracting(snapshot -> snapshot.get("reason").asString())
                .containsExactly("final", "request");
        last = left.get(0).get("id").asString();
        assertThat(airdock.succeed("snapshots", "show", last).out()).containsPattern("Shop +4 ");
    }

    @Test
    @Order(4)
    void aRestoreStopsAtADamagedFileAndIsFinishedByAskingAgain() throws Exception {
        create("new", 2);
        Path piece = airdock.files(path -> path.toString().contains("/snapshot-pieces/")).stream()
                .max(Comparator.comparing(path -> path.toFile().length()))
                .orElseThrow();
        flipFirstByte(piece);
        String request = "{\"snapshotId\": \"" + last + "\"}";
        JsonNode cutOff = api.ended(api.call("POST", "/clusters/new/snapshot-restores", request));
        assertThat(cutOff.path("error").asString()).contains("it is damaged", "Ask for the same restore");
        flipFirstByte(piece);

        JsonNode result = timed(api.call("POST", "/clusters/new/snapshot-restores", request));

        assertThat(result.get("remarks").valueStream().map(JsonNode::asString))
                .containsExactly("The replication factor of Shop was lowered from 3 to 2, the number of nodes.");
        try (CqlSession cql = connect("new")) {
            assertThat(QUERIES.stream().map(query -> answer(cql, query))).containsExactlyElementsOf(answers);
            assertThat(cql.execute("SELECT id FROM \"Shop\".late")
                            .map(row -> row.getInt(0))
                            .all())
                    .containsAll(acknowledged);
            assertThat(cql.execute("SELECT ttl(tag) FROM " + ORDERS + " WHERE id = 0")
                            .one()
                            .getInt(0))
                    .isBetween(90_000, 99_995);
            for (int id = 0; id < BLOBS; id++) {
                assertThat(cql.execute("SELECT content FROM \"Shop\".blobs WHERE id = ?", id)
                                .one()
                                .getByteBuffer(0))
                        .isEqualTo(blob(id));
            }
            cql.execute("UPDATE \"Shop\".visits SET hits = hits + 1 WHERE page = 1");
            assertThat(cql.execute("SELECT hits FROM \"Shop\".visits WHERE page = 1")
                            .one()
                            .getLong(0))
                    .isEqualTo(16);
        }
    }

    @Test
    @Order(5)
    void aRestoreNeverMixesIntoATableThatIsThere() {
        Installation.Output again = airdock.run("snapshots", "restore", "new", last, "--keyspace", "snapshots");

        assertThat(again.status()).isNotZero();
        assertThat(again.err()).contains("Nothing was restored", "table snapshots.backups already");
    }

    private void create(String name, int count) {
        api.succeeded(api.call("PUT", "/clusters/" + name, """
                {"name": "%s", "provider": "local", "snapshots": {"keep": 2, "schedule": "0 0 29 2 *"},
                 "properties": {"cassandra": {"materialized_views_enabled": true}},
                 "nodeGroups": [{"name": "main", "instanceType": "local.small", "count": %d, "services": ["cassandra"]}]}
                """.formatted(name, count)));
    }

    private static void fill(CqlSession cql) {
        for (int n = 0; n < 100; n++) {
            cql.execute("INSERT INTO %s (id, line, \"a;\"\"é\", place, tag, gone, again)".formatted(ORDERS)
                    + " VALUES (%d, %d, 'ü;%d', {\"ci'ty\": 'Oslo', zip: %d}, 't%d', 1, 'old')"
                            .formatted(n / 4, n % 4, n, n, n % 5)
                    + " USING TIMESTAMP %d AND TTL 100000".formatted(1000 + n));
            cql.execute("UPDATE \"Shop\".visits SET hits = hits + 1 WHERE page = ?", n % 10);
        }
        for (int id = 0; id < 200; id++) {
            cql.execute(
                    SimpleStatement.newInstance("INSERT INTO snapshots.backups (id, kind) VALUES (?, ?)", id, id % 5));
        }
        for (int id = 0; id < BLOBS; id++) {
            cql.execute(
                    SimpleStatement.newInstance("INSERT INTO \"Shop\".blobs (id, content) VALUES (?, ?)", id, blob(id))
                            .setConsistencyLevel(ConsistencyLevel.ALL));
        }
    }

    private static ByteBuffer blob(int id) {
        byte[] bytes = new byte[BLOB_BYTES];
        new Random(id).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }

    private static List<String> answer(CqlSession cql, String query) {
        return cql.execute(query).map(row -> row.getString(0)).all().stream()
                .sorted()
                .toList();
    }

    private static void flipFirstByte(Path file) throws IOException {
        try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "rw")) {
            int first = content.read();
            content.seek(0);
            content.write(~first);
        }
    }

    /** Returns the result of an operation that succeeds. */
    private JsonNode timed(JsonNode started) {
        JsonNode done = api.succeeded(started);
        Duration took = Duration.between(
                Instant.parse(done.get("createdAt").asString()),
                Instant.parse(done.get("finishedAt").asString()));
        System.out.println(done.get("kind").asString() + " took " + took + ": " + done.get("result"));
        return done.get("result");
    }

    private CqlSession connect(String cluster) throws Exception {
        Path authority = airdock.home.resolve(cluster + ".pem");
        JsonNode login = airdock.succeed(
                        "clusters", "connection", cluster, "--ca-file", authority.toString(), "-o", "json")
                .json();
        return Cql.to(
                        login,
                        Cql.options()
                                .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "QUORUM")
                                .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false))
                .withSslContext(Certificates.trustingAuthority(Files.readString(authority)))
                .build();
    }
}
