package dev.airdock.server.runtimes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.server.ServerTest;
import dev.airdock.store.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class LeftoversTest extends ServerTest {
    @Autowired
    ObjectStore store;

    @Test
    void onlyAirdocksOwnGoAndOnlyOnceTheyAreOld(@TempDir Path scratch) throws IOException {
        Files.createFile(scratch.resolve("airdock-upload-1.tmp"));
        Files.createFile(
                Files.createDirectory(scratch.resolve("airdock-libraries-2")).resolve("a.jar"));
        Files.createFile(scratch.resolve("airdock.tar.gz"));
        store.put(Leftovers.UPLOADS + "failed", new byte[1]);

        sweepIn(Duration.ofDays(1), scratch);
        assertThat(scratch.toFile().list()).hasSize(3);
        assertThat(store.exists(Leftovers.UPLOADS + "failed")).isTrue();

        sweepIn(Duration.ofDays(3), scratch);
        assertThat(scratch.toFile().list()).containsOnly("airdock.tar.gz");
        assertThat(store.exists(Leftovers.UPLOADS + "failed")).isFalse();
    }

    private void sweepIn(Duration time, Path scratch) throws IOException {
        RuntimeSettings settings = new Binder(
                        new MapConfigurationPropertySource(Map.of("own.scratch", scratch.toString())))
                .bindOrCreate("own", RuntimeSettings.class);
        new Leftovers(settings, store, Clock.offset(Clock.systemUTC(), time)).sweep();
    }
}
