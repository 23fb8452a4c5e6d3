package dev.airdock.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies a driver's log to the archive as it grows, on a thread that only the application's end waits for. */
final class EventShipper {
    private static final Logger LOG = LoggerFactory.getLogger(EventShipper.class);

    /** Loading the S3 client takes seconds of processor time, which a notebook's first result should not share. */
    private static final Duration LATEST_START = Duration.ofSeconds(30);

    private static final Duration PACE = Duration.ofSeconds(10);
    private static final int LAST_TRIES = 3;

    /** Hadoop gives all of Spark's shutdown 30 s. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final EventFiles files;
    private final SparkConf conf;
    private final CountDownLatch begun = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread thread;

    private @Nullable EventArchive archive;
    private Map<Path, Long> shipped = Map.of();
    private Instant nextCleaning = Instant.MIN;
    private boolean failing;
    private volatile boolean whole;

    EventShipper(EventFiles files, SparkConf conf) {
        this.files = files;
        this.conf = conf;
        thread = Daemons.start("events", this::run);
    }

    void begin() {
        begun.countDown();
    }

    /** For a log that has been closed. */
    void finish() {
        ended.countDown();
        begin();
        try {
            thread.join(PATIENCE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!whole) {
            LOG.warn("The history lacks this application's last events, since they could not be stored");
        }
    }

    private void run() throws InterruptedException {
        var unused = begun.await(LATEST_START.toSeconds(), TimeUnit.SECONDS);
        while (ended.getCount() > 0) {
            ship();
            unused = ended.await(PACE.toSeconds(), TimeUnit.SECONDS);
        }
        for (int tries = 0; tries < LAST_TRIES && !whole; tries++) {
            whole = ship();
        }
        try {
            if (archive != null) {
                archive.close();
            }
        } catch (IOException e) {
            LOG.debug("The archive did not close", e);
        }
    }

    private boolean ship() {
        try {
            files.trim();
            Map<Path, Long> sizes = sizes();
            if (!sizes.equals(shipped)) {
                if (archive == null) {
                    archive = EventArchive.open(conf);
                }
                archive.mirror(files);
                shipped = sizes;
                cleanIfDue(archive);
            }
            failing = false;
        } catch (NoSuchFileException renamed) {
            // Spark renames a file as the application ends, and another try follows that.
            return false;
        } catch (IOException | RuntimeException e) {
            if (!failing) {
                LOG.warn("Events wait on disk until {} takes them: {}", EventArchive.location(conf), e.toString());
            }
            failing = true;
        }
        return !failing;
    }

    /** Drivers clean, since the history server runs only while someone looks. */
    private void cleanIfDue(EventArchive open) throws IOException {
        Instant now = Instant.now();
        if (now.isAfter(nextCleaning)) {
            nextCleaning = now.plus(Duration.ofHours(6));
            open.clean(now);
        }
    }

    private Map<Path, Long> sizes() throws IOException {
        Map<Path, Long> sizes = new HashMap<>();
        for (Path file : files.list()) {
            sizes.put(file, Files.size(file));
        }
        return sizes;
    }
}
