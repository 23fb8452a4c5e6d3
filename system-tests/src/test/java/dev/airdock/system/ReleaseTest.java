package dev.airdock.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that {@code ./check slow} has packed, away from the checkout. */
@Tag("slow")
class ReleaseTest {
    @Test
    void itRunsTheDemoFromAPathWithASpaceAndWritesNothingThere(@TempDir Path temporary) throws Exception {
        Path folder = Files.createDirectory(temporary.resolve("my programs"));
        Process tar = new ProcessBuilder("tar", "xzf", archive().toString(), "-C", folder.toString()).start();
        assertThat(tar.waitFor()).isZero();
        FileTime unpacked = FileTime.from(Instant.now());

        try (Installation airdock = new Installation(folder.resolve("airdock/airdock"))) {
            assertThat(airdock.up("--demo").out()).contains("Wrote 672 rows");
            assertThat(airdock.api().list("/backups")).isNotEmpty();
            airdock.succeed(
                    "plan", "-f", folder.resolve("airdock/examples/ec2.yaml").toString());
        }

        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files).noneMatch(file -> file.toFile().lastModified() > unpacked.toMillis());
        }
        assertThat(folder.resolve("airdock/postgres").toFile().list()).containsOnly("amd64", "aarch64");
    }

    private static Path archive() throws IOException {
        try (DirectoryStream<Path> archives =
                Files.newDirectoryStream(Installation.CHECKOUT.resolve("target"), "airdock-*.tar.gz")) {
            return archives.iterator().next();
        }
    }
}
