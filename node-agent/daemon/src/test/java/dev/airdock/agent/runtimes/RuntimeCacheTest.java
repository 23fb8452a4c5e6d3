package dev.airdock.agent.runtimes;

import static dev.airdock.agent.Eventually.eventually;
import static dev.airdock.agent.FakeBucket.file;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.airdock.agent.FakeBucket;
import dev.airdock.agent.objects.ObjectStore;
import dev.airdock.protocol.RuntimeRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuntimeCacheTest {
    @TempDir
    Path machine;

    private final FakeBucket bucket = new FakeBucket();
    private RuntimeCache cache;

    @BeforeEach
    void makeCache() {
        cache = new RuntimeCache(machine.resolve("cache"), new ObjectStore(access -> Optional.of(bucket.url(access))));
    }

    @AfterEach
    void closeBucket() {
        bucket.close();
    }

    @Test
    void unpacksOnceWithExecutableBitsAndLinks() throws IOException {
        RuntimeRef runtime =
                bucket.runtime("spark", "text", file("bin/run", 0755), file("./jars/a.jar", 0644), link("lib", "jars"));

        Path folder = install(runtime);

        assertThat(folder.resolve("bin/run")).isExecutable();
        assertThat(Files.isExecutable(folder.resolve("jars/a.jar"))).isFalse();
        assertThat(folder.resolve("lib/a.jar")).hasContent("text");
        assertThat(install(runtime)).isEqualTo(folder);
        assertThat(bucket.requests).hasSize(1);
    }

    @Test
    void ridesOutAnOutageAndABrokenDownload() throws IOException {
        bucket.faults.addAll(List.of(FakeBucket.Fault.UNAVAILABLE, FakeBucket.Fault.CUT_SHORT));

        assertThat(install(bucket.runtime("spark", "text", file("a", 0644))).resolve("a"))
                .hasContent("text");
        assertThat(bucket.requests).hasSize(3);
    }

    @Test
    void keepsNothingOfARuntimeWithTheWrongChecksum() throws IOException {
        RuntimeRef runtime = bucket.runtime("spark", "text", file("a", 0644));
        byte[] good = bucket.objects.put(
                runtime.key(),
                bucket.objects.get(
                        bucket.runtime("spark", "other", file("a", 0644)).key()));

        assertThatThrownBy(() -> install(runtime))
                .hasMessageContainingAll("runtime spark", "checksum")
                .hasMessageNotContaining(FakeBucket.SIGNATURE);
        assertThat(machine.resolve("cache")).isDirectoryNotContaining(Files::isDirectory);

        bucket.objects.put(runtime.key(), "not a tar".repeat(999).getBytes(UTF_8));
        assertThatThrownBy(() -> install(runtime)).hasMessageContaining("checksum");
        assertThat(bucket.requests).hasSize(2);

        bucket.objects.put(runtime.key(), good);
        assertThat(install(runtime).resolve("a")).hasContent("text");
    }

    @Test
    void saysThatARuntimeIsMissingWithoutItsUrl() {
        assertThatThrownBy(() -> install(new RuntimeRef("spark", "0".repeat(64))))
                .hasMessageContaining("no such object")
                .hasMessageNotContaining(FakeBucket.SIGNATURE);
    }

    @Test
    void writesNothingOutsideItsFolder() throws IOException {
        for (TarArchiveEntry entry :
                List.of(file("../../outside", 0644), file(machine + "/outside", 0644), link("outside", "../.."))) {
            RuntimeRef runtime = bucket.runtime("spark", "text", entry, file("outside/a", 0644));

            assertThatThrownBy(() -> install(runtime)).hasMessageContaining("leads outside");
        }
        assertThat(machine.toFile().list()).containsExactly("cache");
    }

    @Test
    void fetchesAgainWhatHadNotReachedTheDiskBeforeAReboot() throws IOException {
        RuntimeRef runtime = bucket.runtime("spark", "text", file("a", 0644));
        Path folder = install(runtime);
        Files.writeString(folder.resolve("a"), "");
        Files.writeString(Path.of(folder + ".unsynced"), "another boot");

        assertThat(install(runtime).resolve("a")).hasContent("text");
    }

    private Path install(RuntimeRef runtime) {
        Path folder = cache.fetch(runtime).join();
        eventually().until(() -> !Files.exists(Path.of(folder + ".unsynced")));
        return folder;
    }

    private static TarArchiveEntry link(String name, String target) {
        TarArchiveEntry link = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
        link.setLinkName(target);
        return link;
    }
}
