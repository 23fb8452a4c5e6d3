package dev.airdock.server.clock;

import java.sql.Timestamp;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;

/** Gives the server its clock, and keeps that to the database's. */
@Configuration(proxyBeanMethods = false)
class Timekeeper {
    private static final Logger LOG = LoggerFactory.getLogger(Timekeeper.class);

    private final DatabaseTime time;

    Timekeeper(JdbcClient jdbc) {
        time = new DatabaseTime(
                InstantSource.system(),
                () -> jdbc.sql("select clock_timestamp()")
                        .query(Timestamp.class)
                        .single()
                        .toInstant());
    }

    @Bean
    Clock clock() {
        time.adjust();
        return time.withZone(ZoneOffset.UTC);
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void adjust() {
        try {
            time.adjust();
        } catch (DataAccessException e) {
            LOG.debug("Could not ask the database for the time", e);
        }
    }
}
