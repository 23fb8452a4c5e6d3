package dev.airdock.server.access.users;

import dev.airdock.protocol.Secret;
import dev.airdock.server.access.AccessSettings;
import dev.airdock.server.access.ActorNames;
import dev.airdock.server.access.Rights;
import dev.airdock.server.http.Pages;
import dev.airdock.server.signals.Locks;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table {@code user_account}. */
@Component
class UserRows {
    private final JdbcClient jdbc;
    private final AccessSettings settings;

    UserRows(JdbcClient jdbc, AccessSettings settings) {
        this.jdbc = jdbc;
        this.settings = settings;
    }

    Optional<User> named(String name) {
        return ActorNames.isValid(name.strip())
                ? one("select * from user_account where folded = ?", ActorNames.fold(name))
                : Optional.empty();
    }

    Optional<User> find(UUID id) {
        return one("select * from user_account where id = ?", id);
    }

    List<User> after(String name) {
        return jdbc.sql("select * from user_account where folded > ? order by folded limit ?")
                .params(ActorNames.fold(name), Pages.LOOK_AHEAD.max())
                .query(this::user)
                .list();
    }

    User add(String name, Rights rights) {
        return one(
                        "insert into user_account (name, folded, role, clusters) values (?, ?, ?, ?) returning *",
                        name,
                        ActorNames.fold(name),
                        rights.role().name(),
                        rights.column())
                .orElseThrow();
    }

    User addFederated(String name, Identity identity) {
        return one(
                        "insert into user_account (name, folded, issuer, subject, groups) values (?, ?, ?, ?, ?) returning *",
                        name,
                        ActorNames.fold(name),
                        identity.issuer(),
                        identity.subject(),
                        identity.groups().toArray(String[]::new))
                .orElseThrow();
    }

    /** Empty for someone who has not been here before. The identity stays locked until the transaction ends. */
    Optional<User> setGroups(Identity identity) {
        Locks.hold(jdbc, identity.issuer() + " " + identity.subject());
        return one(
                "update user_account set groups = ? where issuer = ? and subject = ? returning *",
                identity.groups().toArray(String[]::new),
                identity.issuer(),
                identity.subject());
    }

    User grant(User user, @Nullable Rights rights) {
        return one(
                        "update user_account set role = ?, clusters = ? where id = ? returning *",
                        rights == null ? null : rights.role().name(),
                        rights == null ? null : rights.column(),
                        user.id())
                .orElseThrow();
    }

    User setPassword(User user, Secret hash) {
        return one("update user_account set password_hash = ? where id = ? returning *", hash.reveal(), user.id())
                .orElseThrow();
    }

    /** Keeps the row as it is now until the transaction ends. */
    Optional<User> lock(UUID id) {
        return one("select * from user_account where id = ? for no key update", id);
    }

    /** Their sign-ins, links and tokens go with them. */
    void delete(User user) {
        jdbc.sql("delete from user_account where id = ?").param(user.id()).update();
    }

    private Optional<User> one(String sql, @Nullable Object... values) {
        return jdbc.sql(sql).params(Arrays.asList(values)).query(this::user).optional();
    }

    private User user(ResultSet row, int number) throws SQLException {
        String hash = row.getString("password_hash");
        Timestamp signedInAt = row.getTimestamp("signed_in_at");
        return new User(
                row.getObject("id", UUID.class),
                row.getString("name"),
                settings.rightsOf(row).orElse(null),
                row.getString("role") != null,
                List.of((String[]) row.getArray("groups").getArray()),
                row.getString("issuer") != null,
                hash == null ? null : new Secret(hash),
                row.getTimestamp("created_at").toInstant(),
                signedInAt == null ? null : signedInAt.toInstant());
    }
}
