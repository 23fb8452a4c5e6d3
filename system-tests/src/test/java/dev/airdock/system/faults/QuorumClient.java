package dev.airdock.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.airdock.system.Api;
import dev.airdock.system.Cql;
import dev.airdock.system.Installation;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * An application that writes a row and reads an earlier one back, at QUORUM with three replicas, until it is closed. It
 * has the driver's own policies, and tries nothing again by itself.
 */
public final class QuorumClient implements AutoCloseable {
    private final CqlSession session;
    private final Random random = new Random(1);
    private final List<Integer> acknowledged = new CopyOnWriteArrayList<>();
    private final List<String> failures = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final ScheduledFuture<?> work;
    private volatile boolean idempotent;
    private int next;

    public QuorumClient(Api api, String cluster) throws Exception {
        session = Cql.connect(api, cluster);
        session.execute("CREATE KEYSPACE ledger WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 3}");
        session.execute("CREATE TABLE ledger.postings (id int PRIMARY KEY, body text)");
        work = timer.scheduleWithFixedDelay(this::writeAndRead, 0, 50, TimeUnit.MILLISECONDS);
    }

    /** Only then does the driver send a request again whose coordinator died under it. */
    public void setIdempotent(boolean next) {
        idempotent = next;
    }

    /** Checks that it still works, that no request has failed since the last check, and that every acknowledged row is there. */
    public void assertWhole() {
        assertThat(assertNoRowLost()).as("failed requests").isEmpty();
    }

    /** The same where requests may have failed, which it returns. */
    public List<String> assertNoRowLost() {
        int before = acknowledged.size();
        await().atMost(Installation.PATIENCE).until(() -> acknowledged.size() > before + 10);
        List<Integer> promised = List.copyOf(acknowledged);
        Set<Integer> missing = new HashSet<>(promised);
        for (Row row : session.execute(atQuorum("SELECT id, body FROM ledger.postings"))) {
            assertThat(row.getString("body")).isEqualTo(body(row.getInt("id")));
            missing.remove(row.getInt("id"));
        }
        List<String> failed = List.copyOf(failures);
        failures.removeAll(failed);
        System.out.println(promised.size() + " rows acknowledged, " + missing.size() + " missing, " + failed.size()
                + " requests failed");
        assertThat(missing).as("acknowledged rows that are missing").isEmpty();
        return failed;
    }

    public int acknowledged() {
        return acknowledged.size();
    }

    @Override
    public void close() throws InterruptedException {
        work.cancel(false);
        timer.shutdown();
        assertThat(timer.awaitTermination(2, TimeUnit.MINUTES)).isTrue();
        session.close();
    }

    private void writeAndRead() {
        try {
            int id = next++;
            session.execute(atQuorum("INSERT INTO ledger.postings (id, body) VALUES (?, ?)", id, body(id)));
            acknowledged.add(id);
            int earlier = acknowledged.get(random.nextInt(acknowledged.size()));
            Row row = session.execute(atQuorum("SELECT body FROM ledger.postings WHERE id = ?", earlier))
                    .one();
            if (row == null || !body(earlier).equals(row.getString("body"))) {
                failures.add(LocalTime.now(ZoneOffset.UTC) + " row " + earlier + " did not come back");
            }
        } catch (RuntimeException e) {
            failures.add(LocalTime.now(ZoneOffset.UTC) + " " + e);
        }
    }

    private SimpleStatement atQuorum(String cql, Object... values) {
        return SimpleStatement.newInstance(cql, values)
                .setConsistencyLevel(ConsistencyLevel.QUORUM)
                .setIdempotent(idempotent);
    }

    private static String body(int id) {
        return "entry " + id;
    }
}
