package dev.airdock.system.bench.memory;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.airdock.system.Api;
import dev.airdock.system.Cql;
import dev.airdock.system.Installation;
import dev.airdock.system.bench.Row;
import dev.airdock.system.bench.Scoreboard;
import dev.airdock.system.bench.Stopwatch;
import dev.airdock.system.bench.stock.StockCassandra;
import dev.airdock.system.bench.stock.StockNode;
import dev.airdock.system.bench.stock.StockSite;
import dev.airdock.system.bench.stock.StockSpark;
import dev.airdock.system.jobs.JobBench;
import dev.airdock.system.jobs.Submitted;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** One job on one node that is held to its memory: as Airdock sizes it, and as the engines size themselves. */
@ExtendWith(Scoreboard.Shared.class)
class MemoryBench {
    private static final String SPEC = """
            {"name": "work", "provider": "local", "nodeGroups": [
              {"name": "main", "instanceType": "local.medium", "count": 1, "services": ["cassandra", "spark"]}]}""";
    private static final String JOB = "HungryJob";
    private static final List<String> PIECES = List.of("shuffle", "training", "write");
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    /** What Spark's scripts give a master or a worker, and what a worker leaves to the system. */
    private static final int GIB = 1024;

    private record Outcome(Map<String, Piece> pieces, List<Duration> readsWhileWriting, int kills, long peakMiB) {
        double seconds(String piece) {
            return Row.seconds(pieces.get(piece).took());
        }

        double readMillis() {
            return 1000 * Row.seconds(Stopwatch.percentile(99, readsWhileWriting));
        }
    }

    @Test
    void hungryWork(Scoreboard board) throws Exception {
        byte[] jar;
        JsonNode size;
        Outcome ours;
        try (JobBench bench = new JobBench(SPEC)) {
            jar = bench.jar(JOB, Files.readString(source()));
            size = bench.api.get(JobBench.PATH + "/plan").at("/nodes/0");
            ours = airdock(bench, jar, size.get("memoryMiB").asInt());
        }
        Outcome stock =
                stock(jar, size.get("vcpus").asInt(), size.get("memoryMiB").asInt());

        board.add(Row.atMost("memory-processes-killed", ours.kills(), (double) stock.kills(), "count", 0));
        board.add(Row.atMost(
                "memory-peak",
                ours.peakMiB(),
                (double) stock.peakMiB(),
                "MiB",
                size.get("memoryMiB").asInt()));
        for (String piece : PIECES) {
            board.add(Row.atMost(
                    "memory-" + piece, ours.seconds(piece), stock.seconds(piece), "s", stock.seconds(piece)));
        }
        board.add(Row.atMost("memory-read-p99", ours.readMillis(), stock.readMillis(), "ms", stock.readMillis() / 2));
    }

    private static Outcome airdock(JobBench bench, byte[] jar, int limitMiB) throws Exception {
        Api api = bench.api;
        String file = bench.upload("hungry.jar", jar);
        JsonNode node = api.get(JobBench.PATH).at("/nodes/0");
        return watch(() -> bench.airdock.processesOf(node), limitMiB, Cql.connect(api, JobBench.CLUSTER), () -> {
            Submitted run = Submitted.to(api, JobBench.PATH, Map.of("file", file, "className", JOB, "args", PIECES));
            run.awaitEnd(PATIENCE);
            return run.describe();
        });
    }

    /**
     * Cassandra's script takes half of the memory for its heap, and a worker offers all but 1 GiB. The commit log is synced
     * before each acknowledgement, as Airdock's is, so that both do the same work.
     */
    private static Outcome stock(byte[] jar, int cores, int limitMiB) throws Exception {
        try (StockSite site = new StockSite()) {
            StockNode node = site.newNode();
            String master = StockSpark.url(List.of(node));
            StockSpark.master(node, GIB, Map.of());
            StockSpark.worker(node, master, GIB, cores, limitMiB - GIB);
            StockCassandra.start(node, node, limitMiB / 2, Map.of("commitlog_sync", "batch"));
            site.assertOnlyLoopback();
            Path file = Files.write(node.folder.resolve("hungry.jar"), jar);
            return watch(node::processes, limitMiB, connect(node), () -> {
                StockNode.Engine driver = StockSpark.submit(node, master, file, JOB, PIECES);
                driver.process().waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
                return Files.readString(driver.log());
            });
        }
    }

    /** The job returns its log. */
    private static Outcome watch(
            Supplier<List<ProcessHandle>> node, int limitMiB, CqlSession session, Callable<String> job)
            throws Exception {
        try (Reads reads = new Reads(session);
                Watchdog watchdog = new Watchdog(node, limitMiB)) {
            String log = job.call();
            Map<String, Piece> pieces = Piece.in(log);
            assertThat(pieces)
                    .as("%d killed, at a peak of %d MiB%n%s", watchdog.kills(), watchdog.peakMiB(), log)
                    .containsOnlyKeys(PIECES);
            assertThat(pieces.values()).allMatch(Piece::right);
            List<Reads.Read> during = reads.during(pieces.get("write"));
            assertThat(during).isNotEmpty().allMatch(Reads.Read::right);
            List<Duration> took = during.stream().map(Reads.Read::took).toList();
            Outcome outcome = new Outcome(pieces, took, watchdog.kills(), watchdog.peakMiB());
            PIECES.forEach(piece -> System.out.printf("%s %.1f s; ", piece, outcome.seconds(piece)));
            System.out.printf(
                    "%d reads, median %.1f ms, p99 %.1f ms%n",
                    took.size(), 1000 * Row.seconds(Stopwatch.percentile(50, took)), outcome.readMillis());
            return outcome;
        }
    }

    private static CqlSession connect(StockNode node) {
        return CqlSession.builder()
                .withConfigLoader(Cql.options().build())
                .addContactPoint(new InetSocketAddress(node.address, StockCassandra.CQL_PORT))
                .withLocalDatacenter("dc1")
                .build();
    }

    private static Path source() {
        return Installation.CHECKOUT.resolve("system-tests/src/test/resources/bench/" + JOB + ".java");
    }
}
