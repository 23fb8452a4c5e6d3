package dev.airdock.server.notices;

import dev.airdock.protocol.Wire;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The way into the outbox. It remembers what is open and which channels were told, so a channel hears of each alert
 * once, and of no end without its beginning.
 */
@Component
public class Notices {
    /** The lock keeps a channel that is being removed from failing the caller's transaction. */
    private static final String TELL = """
            with untold as (
                select c.id as channel_id, n.id, n.notice, n.position from open_notice n, channel c
                where %s and n.severity >= c.least_severity and (c.clusters is null or n.cluster = any(c.clusters))
                  and not exists (select from told t
                                  where t.notice_id = n.id and t.channel_id = c.id and t.severity >= n.severity)
                for key share of c),
            remembered as (
                insert into told (notice_id, channel_id, severity)
                select u.id, u.channel_id, n.severity from untold u join open_notice n using (id)
                on conflict (notice_id, channel_id) do update set severity = excluded.severity)
            insert into delivery (channel_id, notice_id, resolves, notice)
            select channel_id, id, false, notice from untold order by position""";

    private final JdbcClient jdbc;
    private final Signals signals;
    private final TransactionTemplate transaction;

    Notices(JdbcClient jdbc, Signals signals, TransactionTemplate transaction) {
        this.jdbc = jdbc;
        this.signals = signals;
        this.transaction = transaction;
    }

    /**
     * Joins the caller's transaction, and is safe to repeat. What is open already is told again only if it has become
     * more severe, and resolving what is not open does nothing. Whatever is opened must one day be resolved, also when
     * its cluster is deleted.
     */
    public void post(Notice notice) {
        transaction.executeWithoutResult(status -> wake(
                switch (notice.event()) {
                    case OPENED -> open(notice);
                    case RESOLVED -> resolve(notice);
                }));
    }

    /** Tells a new or changed channel of what is open. The caller holds {@link ChannelRows#lock}. */
    void catchUp(UUID channelId) {
        wake(jdbc.sql(TELL.formatted("c.id = ?")).param(channelId).update());
    }

    private int open(Notice notice) {
        jdbc.sql("""
                        insert into open_notice (id, severity, cluster, notice) values (:id, :severity, :cluster, :notice)
                        on conflict (id) do update set severity = excluded.severity, notice = excluded.notice""")
                .param("id", notice.id())
                .param("severity", notice.severity().rank())
                .param("cluster", notice.cluster())
                .param("notice", Wire.write(notice))
                .update();
        return jdbc.sql(TELL.formatted("n.id = ?")).param(notice.id()).update();
    }

    /** The first statement waits for whoever is telling of it, so that the second sees whom they told. */
    private int resolve(Notice notice) {
        if (jdbc.sql("update open_notice set notice = notice where id = ?")
                        .param(notice.id())
                        .update()
                == 0) {
            return 0;
        }
        return jdbc.sql("""
                        with closed as (delete from open_notice where id = :id)
                        insert into delivery (channel_id, notice_id, resolves, notice)
                        select c.id, :id, true, :notice from told t join channel c on c.id = t.channel_id
                        where t.notice_id = :id for key share of c""")
                .param("id", notice.id())
                .param("notice", Wire.write(notice))
                .update();
    }

    private void wake(int deliveries) {
        if (deliveries > 0) {
            signals.send(Topic.NOTICE_DUE, Signals.ANY);
        }
    }
}
