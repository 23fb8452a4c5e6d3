package dev.airdock.system.bench.memory;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * An application that reads single rows at a steady rate, from the table that the job writes to. No read waits for the
 * one before, so a pause counts against every read that falls in it.
 */
final class Reads implements AutoCloseable {
    private static final int ROWS = 1000;
    private static final int PER_SECOND = 100;

    record Read(Instant sent, Duration took, boolean right) {}

    private final CqlSession session;
    private final PreparedStatement select;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Queue<CompletableFuture<Read>> reads = new ConcurrentLinkedQueue<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final ScheduledFuture<?> work;

    /** Makes the table and the rows that it reads, and closes the session when it is closed. */
    Reads(CqlSession session) {
        this.session = session;
        session.execute(
                "CREATE KEYSPACE hungry WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        session.execute("CREATE TABLE hungry.records (id bigint PRIMARY KEY, body blob)");
        PreparedStatement insert = session.prepare("INSERT INTO hungry.records (id, body) VALUES (?, ?)");
        LongStream.range(-ROWS, 0)
                .mapToObj(id -> session.executeAsync(insert.bind(id, body(id))).toCompletableFuture())
                .toList()
                .forEach(CompletableFuture::join);
        select = session.prepare("SELECT body FROM hungry.records WHERE id = ?");
        work = timer.scheduleAtFixedRate(this::read, 0, 1000 / PER_SECOND, TimeUnit.MILLISECONDS);
    }

    List<Read> during(Piece piece) {
        return List.copyOf(reads).stream()
                .map(CompletableFuture::join)
                .filter(read ->
                        read.sent().isAfter(piece.began()) && read.sent().isBefore(piece.ended()))
                .toList();
    }

    @Override
    public void close() {
        work.cancel(false);
        timer.shutdown();
        session.close();
    }

    private void read() {
        long id = random.nextLong(-ROWS, 0);
        Instant sent = Instant.now();
        reads.add(session.executeAsync(select.bind(id))
                .handle((result, failure) -> {
                    Duration took = Duration.between(sent, Instant.now());
                    Row row = failure == null ? result.one() : null;
                    return new Read(sent, took, row != null && body(id).equals(row.getByteBuffer(0)));
                })
                .toCompletableFuture());
    }

    private static ByteBuffer body(long id) {
        byte[] body = new byte[1024];
        new SplittableRandom(id).nextBytes(body);
        return ByteBuffer.wrap(body);
    }
}
