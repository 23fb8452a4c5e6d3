package dev.airdock.server.signals;

import org.springframework.jdbc.core.simple.JdbcClient;

/** Turns that all replicas take, for what has no row to lock. */
public final class Locks {
    private Locks() {}

    /** Waits for the name, and holds it until the caller's transaction ends. */
    public static void hold(JdbcClient jdbc, String name) {
        jdbc.sql("select pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(name)
                .query()
                .rowSet();
    }
}
