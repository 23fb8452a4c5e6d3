package dev.airdock.agent.runtimes;

import dev.airdock.agent.objects.ObjectStore;
import dev.airdock.agent.threads.Failures;
import dev.airdock.agent.threads.Threads;
import dev.airdock.processes.PrivateFile;
import dev.airdock.protocol.RuntimeRef;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Unpacked runtimes, each in a folder named by its checksum. The agents of one machine share it, and fetch each once. */
public final class RuntimeCache {
    private static final Logger LOG = LoggerFactory.getLogger(RuntimeCache.class);
    private static final Pattern SHA_256 = Pattern.compile("[0-9a-f]{64}");
    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

    private final Path cache;
    private final ObjectStore store;
    private final Map<String, CompletableFuture<Path>> fetches = new HashMap<>();

    public RuntimeCache(Path cache, ObjectStore store) {
        this.cache = cache.toAbsolutePath().normalize();
        this.store = store;
    }

    /** The runtime's folder, once it is whole and verified. Different runtimes are fetched side by side. */
    public synchronized CompletableFuture<Path> fetch(RuntimeRef runtime) {
        if (!SHA_256.matcher(runtime.sha256()).matches()) {
            return CompletableFuture.failedFuture(
                    new IOException("The runtime " + runtime.name() + " is not named by a SHA-256 checksum"));
        }
        Path folder = cache.resolve(runtime.sha256());
        if (Files.isDirectory(folder) && !Files.exists(unsynced(folder))) {
            return CompletableFuture.completedFuture(folder);
        }
        CompletableFuture<Path> underWay = fetches.get(runtime.sha256());
        if (underWay != null && !underWay.isDone()) {
            return underWay;
        }
        CompletableFuture<Path> fetch = new CompletableFuture<>();
        fetches.put(runtime.sha256(), fetch);
        Threads.start("fetch-" + runtime.name(), () -> {
            try {
                install(runtime, folder);
                fetch.complete(folder);
                makeDurable(folder);
            } catch (IOException | RuntimeException e) {
                String reason = "The runtime " + runtime.name() + " is not installed. " + Failures.explain(e);
                if (!fetch.completeExceptionally(new IOException(reason, e))) {
                    LOG.warn("Could not sync the runtime {} to disk: {}", runtime.name(), e.toString());
                }
            }
        });
        return fetch;
    }

    private void install(RuntimeRef runtime, Path folder) throws IOException, InterruptedException {
        Files.createDirectories(cache);
        try (FileChannel lock = FileChannel.open(
                Path.of(folder + ".lock"),
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                // Whoever may read the file may hold its lock.
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
            // A blocking lock would fail: when two agents each hold one runtime and wait for the other's, Linux
            // overlooks their threads and reports a deadlock.
            while (lock.tryLock() == null) {
                Thread.sleep(25);
            }
            if (!isWhole(folder)) {
                download(runtime, folder);
            }
        }
    }

    private void download(RuntimeRef runtime, Path folder) throws IOException, InterruptedException {
        long began = System.nanoTime();
        Path draft = Path.of(folder + ".draft");
        try {
            store.download(runtime.key(), runtime.sha256(), content -> {
                FileUtils.deleteDirectory(draft.toFile());
                Tar.unpack(content, draft);
            });
            FileUtils.deleteDirectory(folder.toFile());
            PrivateFile.write(unsynced(folder), Files.readString(BOOT_ID));
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            FileUtils.deleteDirectory(draft.toFile());
        }
        LOG.info("Installed the runtime {} in {} ms", runtime.name(), (System.nanoTime() - began) / 1_000_000);
    }

    /**
     * Engines start before their runtime has reached the disk, which saves seconds. Until it has, a mark names this boot
     * of the machine, so that after a power cut the runtime is fetched again.
     */
    private static Path unsynced(Path folder) {
        return Path.of(folder + ".unsynced");
    }

    private static boolean isWhole(Path folder) throws IOException {
        try {
            return Files.isDirectory(folder)
                    && Files.readString(unsynced(folder)).equals(Files.readString(BOOT_ID));
        } catch (NoSuchFileException synced) {
            return true;
        }
    }

    private static void makeDurable(Path folder) throws IOException {
        if (Files.exists(unsynced(folder))) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path :
                        paths.filter(path -> !Files.isSymbolicLink(path)).toList()) {
                    PrivateFile.sync(path);
                }
            }
            Files.deleteIfExists(unsynced(folder));
        }
    }
}
