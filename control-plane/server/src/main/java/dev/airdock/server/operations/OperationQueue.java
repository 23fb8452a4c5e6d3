package dev.airdock.server.operations;

import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** When each operation is due, and who holds it. All times are the database's. */
@Component
class OperationQueue {
    private final JdbcClient jdbc;
    private final Signals signals;
    private final long leaseMillis;

    OperationQueue(JdbcClient jdbc, Signals signals, RunnerSettings settings) {
        this.jdbc = jdbc;
        this.signals = signals;
        this.leaseMillis = settings.lease().toMillis();
    }

    /**
     * Claims operations that are due, or whose claimant has let its lease run out. An operation that was superseded
     * keeps its lane until its claimant lets go, so the next never overlaps with its last step. Each lane's first is
     * found once, since a lane may hold thousands.
     */
    List<Claim> claim(int most) {
        return jdbc.sql("""
                        with lanes as materialized (
                            select lane, min(position) filter (where state = 'RUNNING') as first_running,
                                   min(position) filter (where state <> 'RUNNING' and lease_until > now()) as first_held
                            from operation where lane is not null and (state = 'RUNNING' or lease_until is not null)
                            group by lane),
                        due as (
                            select id from operation o left join lanes using (lane)
                            where state = 'RUNNING'
                              and (lease_until < now() or (lease_until is null and due_at <= now()))
                              and (cancel_requested or position <= coalesce(first_running, position))
                              and position <= coalesce(first_held, position)
                            order by due_at nulls first
                            limit :most
                            for no key update of o skip locked)
                        update operation
                        set generation = generation + 1, due_at = null, lease_until = now() + :lease * interval '1 ms'
                        from due where operation.id = due.id
                        returning operation.id, generation""")
                .param("most", most)
                .param("lease", leaseMillis)
                .query(Claim.class)
                .list();
    }

    /** Locks the operation's row if the claim still holds. It reads none of the row, whose steps may be thousands. */
    boolean lock(Claim claim) {
        return jdbc.sql(
                        "select 1 from operation where id = ? and generation = ? and state = 'RUNNING' for no key update")
                .params(claim.id(), claim.generation())
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    void renew(Claim claim) {
        jdbc.sql("""
                        update operation set lease_until = now() + ? * interval '1 ms'
                        where id = ? and generation = ? and lease_until is not null""").params(leaseMillis, claim.id(), claim.generation()).update();
    }

    /** Lets go. If something woke the operation while it was held, it is due at once. */
    void release(Claim claim, Duration lookAgainIn) {
        jdbc.sql("""
                        update operation set lease_until = null, due_at = coalesce(due_at, now() + ? * interval '1 ms')
                        where id = ? and generation = ?""")
                .params(lookAgainIn.toMillis(), claim.id(), claim.generation())
                .update();
    }

    void wakeOne(UUID id) {
        jdbc.sql("update operation set due_at = now() where id = ?").param(id).update();
        signals.send(Topic.OPERATION_DUE, id);
    }

    /**
     * Rows are locked in one order, so that two wakers cannot deadlock. One that has long been due waits in its lane,
     * perhaps with a thousand more, and will look when its turn comes.
     */
    void wake(Set<UUID> clusterIds) {
        List<UUID> woken = jdbc.sql("""
                update operation set due_at = least(due_at, now()) where id in (
                    select id from operation where cluster_id = any(:clusters) and state = 'RUNNING'
                        and (lane is null or lease_until is not null or due_at > now() - interval '5 s')
                    order by position for no key update)
                returning cluster_id""")
                .param("clusters", clusterIds.toArray(UUID[]::new))
                .query((row, number) -> row.getObject(1, UUID.class))
                .list();
        signals.sendEach(Topic.OPERATION_DUE, Set.copyOf(woken));
    }
}
