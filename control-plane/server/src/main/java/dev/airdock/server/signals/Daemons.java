package dev.airdock.server.signals;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.ThreadFactory;

/** Threads for the work that signals set off. All of it is in the database, so none holds the process open. */
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String name) {
        return new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat(name + "-%d")
                .build();
    }
}
