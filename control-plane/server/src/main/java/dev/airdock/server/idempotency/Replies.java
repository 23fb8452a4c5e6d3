package dev.airdock.server.idempotency;

import dev.airdock.server.access.Actor;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.vault.Vault;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The replies to requests that came with an {@code Idempotency-Key}, kept for a day. */
@Component
class Replies {
    record Reply(
            int status,
            @Nullable String contentType,
            @Nullable String location,
            String body) {}

    private final JdbcClient jdbc;
    private final Vault vault;

    Replies(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    /** Takes the key for this request, or gives the reply to the one that took it. */
    Optional<Reply> takeOrReplay(Actor actor, String key, String requestHash) {
        int taken = jdbc.sql("insert into idempotent_request values (?, ?, ?) on conflict do nothing")
                .params(actor.name(), key, requestHash)
                .update();
        if (taken == 1) {
            return Optional.empty();
        }
        return Optional.of(jdbc.sql(
                        "select request_hash, sealed_reply from idempotent_request where actor = ? and key = ?")
                .params(actor.name(), key)
                .query((row, number) -> open(actor, key, row.getString(1).equals(requestHash), row.getBytes(2)))
                .optional()
                .orElseThrow(Replies::unanswered));
    }

    void keep(Actor actor, String key, Reply reply) {
        jdbc.sql("update idempotent_request set sealed_reply = ? where actor = ? and key = ?")
                .params(vault.seal(reply, List.of(actor, key)), actor.name(), key)
                .update();
    }

    void release(Actor actor, String key) {
        jdbc.sql("delete from idempotent_request where actor = ? and key = ?")
                .params(actor.name(), key)
                .update();
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.HOURS)
    void expire() {
        jdbc.sql("delete from idempotent_request where created_at < now() - interval '1 day'")
                .update();
    }

    private Reply open(Actor actor, String key, boolean sameRequest, byte @Nullable [] sealed) {
        if (!sameRequest) {
            throw new Refusal(
                    HttpStatus.UNPROCESSABLE_CONTENT,
                    "The Idempotency-Key '" + key + "' came with a different request before. Use a new key.");
        }
        if (sealed == null) {
            throw unanswered();
        }
        return vault.open(sealed, List.of(actor, key), Reply.class);
    }

    private static Refusal unanswered() {
        return Refusal.conflict("The first request with this Idempotency-Key has not been answered. Ask again shortly; "
                + "if this lasts, it was cut off, so check what it did and use a new key.");
    }
}
