package dev.airdock.server.notes;

import dev.airdock.server.http.Refusal;
import java.time.OffsetDateTime;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Lets one edit of a paragraph at a time compare and write, on any replica, since Zeppelin has no conditional update. A
 * claim is a row rather than a lock, so that no connection waits on Zeppelin.
 */
@Component
class EditClaims {
    private final JdbcClient jdbc;

    EditClaims(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * The claim of a replica that died lapses. So may that of one whose reading was slow, so it is renewed before the
     * writing, whose calls time out sooner.
     */
    <B, T> T alone(String paragraph, Supplier<B> read, Function<B, T> write) {
        OffsetDateTime until = held(jdbc.sql("""
                        insert into paragraph_edit values (?, now() + interval '1 minute')
                        on conflict (paragraph) do update set until = excluded.until where paragraph_edit.until < now()
                        returning until""").param(paragraph));
        try {
            B before = read.get();
            until = held(jdbc.sql("""
                            update paragraph_edit set until = now() + interval '1 minute'
                            where paragraph = ? and until = ? returning until""").params(paragraph, until));
            return write.apply(before);
        } finally {
            jdbc.sql("delete from paragraph_edit where paragraph = ? and until = ?")
                    .params(paragraph, until)
                    .update();
        }
    }

    private static OffsetDateTime held(JdbcClient.StatementSpec claim) {
        return claim.query(OffsetDateTime.class)
                .optional()
                .orElseThrow(() -> Refusal.conflict(
                        "Someone else is saving this paragraph right now. Read it again, and then try again."));
    }
}
