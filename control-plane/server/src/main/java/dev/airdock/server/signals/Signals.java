package dev.airdock.server.signals;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** LISTEN and NOTIFY. A signal carries only an id, and is delivered when its transaction commits. */
@Component
public class Signals implements SmartLifecycle {
    /** Called on the one listening thread, so it must only hand the work on. */
    public interface Subscriber {
        /** Tells of one id, or with null, that signals may have been missed and anything may have changed. */
        void signalled(@Nullable UUID id);
    }

    /** The id of a signal that is about no one thing. */
    public static final UUID ANY = new UUID(0, 0);

    private record Subscription(Topic topic, Subscriber subscriber) {}

    private static final Logger LOG = LoggerFactory.getLogger(Signals.class);
    private static final int PATIENCE_SECONDS = 10;

    private final JdbcClient jdbc;
    private final JdbcConnectionDetails database;
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService listener =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("signals"));
    private volatile boolean running;

    Signals(JdbcClient jdbc, JdbcConnectionDetails database) {
        this.jdbc = jdbc;
        this.database = database;
    }

    public void send(Topic topic, UUID id) {
        sendEach(topic, List.of(id));
    }

    public void sendEach(Topic topic, Collection<UUID> ids) {
        if (ids.isEmpty()) {
            return;
        }
        jdbc.sql("select pg_notify(:channel, cast(id as text)) from unnest(:ids) id")
                .param("channel", topic.channel())
                .param("ids", ids.toArray(UUID[]::new))
                .query(row -> {});
    }

    public void subscribe(Topic topic, Subscriber subscriber) {
        subscriptions.add(new Subscription(topic, subscriber));
    }

    @Override
    public void start() {
        running = true;
        var unused = listener.scheduleWithFixedDelay(this::listen, 0, 1, TimeUnit.SECONDS);
    }

    @Override
    public void stop() {
        running = false;
        listener.shutdown();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** The connection is its own, since a pool would retire it. */
    private void listen() {
        try (Connection connection = DriverManager.getConnection(
                        database.getJdbcUrl(), database.getUsername(), database.getPassword());
                Statement statement = connection.createStatement()) {
            for (Topic topic : Topic.values()) {
                statement.execute("listen " + topic.channel());
            }
            subscriptions.forEach(subscription -> subscription.subscriber().signalled(null));
            while (running) {
                PGNotification[] signals = connection.unwrap(PGConnection.class).getNotifications(1_000);
                // Listening sends nothing, so a database that vanished without hanging up would only seem quiet.
                if (signals.length == 0 && !connection.isValid(PATIENCE_SECONDS)) {
                    throw new SQLException("It does not answer");
                }
                for (PGNotification signal : signals) {
                    deliver(signal);
                }
            }
        } catch (SQLException | RuntimeException e) {
            LOG.warn("Lost the database's signals, and will listen again: {}", e.toString());
        }
    }

    private void deliver(PGNotification signal) {
        for (Subscription subscription : subscriptions) {
            if (subscription.topic().channel().equals(signal.getName())) {
                subscription.subscriber().signalled(UUID.fromString(signal.getParameter()));
            }
        }
    }
}
