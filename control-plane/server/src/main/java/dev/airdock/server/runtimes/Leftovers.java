package dev.airdock.server.runtimes;

import dev.airdock.processes.Tree;
import dev.airdock.store.Folders;
import dev.airdock.store.ObjectStore;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Removes the scratch files of a replica that was killed, and the uploaded archives of installs that failed. */
@Component
class Leftovers {
    static final String UPLOADS = "runtimes/uploads/";

    private static final Logger LOG = LoggerFactory.getLogger(Leftovers.class);
    private static final String SCRATCH_FILES = "airdock-{runtime,upload,export,libraries}-[0-9]*";

    /** Far longer than any work that could still need them, on this replica or another. */
    private static final Duration AGE = Duration.ofDays(2);

    private final Path scratch;
    private final ObjectStore store;
    private final Clock clock;

    Leftovers(RuntimeSettings settings, ObjectStore store, Clock clock) {
        this.scratch = Path.of(settings.scratch());
        this.store = store;
        this.clock = clock;
    }

    @Scheduled(initialDelay = 1, fixedDelay = 6, timeUnit = TimeUnit.HOURS)
    void sweep() throws IOException {
        Instant oldest = clock.instant().minus(AGE);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(scratch, SCRATCH_FILES)) {
            files.forEach(file -> removeIfOlder(file, oldest));
        }
        for (Folders.Entry upload :
                store.folders().list(UPLOADS, true, null, 1_000).entries()) {
            if (upload.modifiedAt() != null && upload.modifiedAt().isBefore(oldest)) {
                store.delete(upload.key());
            }
        }
    }

    /** Others may write in that folder too. What a replica makes there is its own and nobody else's to change. */
    private static void removeIfOlder(Path file, Instant oldest) {
        try {
            if (Files.getOwner(file, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(Path.of("/proc/self")))
                    && Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS)
                            .toInstant()
                            .isBefore(oldest)) {
                Tree.delete(file);
            }
        } catch (IOException e) {
            LOG.warn("Could not remove {}: {}", file, e.toString());
        }
    }
}
