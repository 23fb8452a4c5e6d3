package dev.airdock.server.runtimes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.airdock.core.operations.RefusedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.junit.jupiter.api.Test;

class RepackerTest {

    @Test
    void zeppelinIsLaidOutAsTheHeadlessOneIsWithoutSparksDefaults() throws IOException {
        byte[] archive = Archive.zeppelin("0.12.1")
                .file("interpreter/spark/interpreter-setting.json", """
                        [{"name": "spark", "properties": {"spark.master": {"defaultValue": "local[*]"}}}]""")
                .bytes();

        byte[] runtime = repack(Distribution.ZEPPELIN, archive);

        assertThat(Archive.read(new ByteArrayInputStream(runtime)))
                .containsEntry("web/angular.war", "angular")
                .containsEntry("web/classic.war", "classic")
                .containsEntry("interpreter/spark/interpreter-setting.json", "[{\"name\":\"spark\",\"properties\":{}}]")
                .containsKeys("lib/zeppelin-server-0.12.1.jar", "server.options")
                .doesNotContainKey("notebook/Tutorial_2A94M5J1Z.zpln");
        assertThat(repack(Distribution.ZEPPELIN, archive)).isEqualTo(runtime);
    }

    @Test
    void onlySparksPythonIsTakenAndNeverALink() throws IOException {
        byte[] archive = Archive.spark()
                .link("python/pyspark/soft", TarArchiveEntry.LF_SYMLINK, "../../../outside")
                .link("python/pyspark/hard", TarArchiveEntry.LF_LINK, "spark-3.5.7/core/pom.xml")
                .bytes();

        assertThat(Archive.read(new ByteArrayInputStream(repack(Distribution.PYSPARK, archive))))
                .containsOnlyKeys("pyspark/__init__.py", "py4j.zip");
    }

    @Test
    void anEntryThatLeadsOutsideIsRefused() {
        for (String name : List.of("spark-3.5.7/python/pyspark/../../../outside", "/outside", "../outside")) {
            assertRefused(
                    Distribution.PYSPARK,
                    Archive.spark().entry(new TarArchiveEntry(name, true), "x"),
                    name + " leads outside its folder");
        }
    }

    @Test
    void anotherProjectAnotherReleaseOrAnIncompleteOneIsRefusedWithTheRightFilesName() {
        assertRefused(
                Distribution.ZEPPELIN,
                Archive.spark(),
                "holds the folder spark-3.5.7. Use Apache's zeppelin-0.12.1-bin-all.tgz");
        assertRefused(Distribution.ZEPPELIN, Archive.zeppelin("0.10.1"), "holds the folder zeppelin-0.10.1-bin-all");
        assertRefused(Distribution.ZEPPELIN, Archive.zeppelin("0.12.1").without("angular"), "lacks the web UI");
        assertRefused(Distribution.PYSPARK, Archive.spark().without("py4j"), "lacks Py4J");
    }

    @Test
    void anEntryThatClaimsTooManyBytesIsRefusedUnread() throws IOException {
        TarArchiveEntry huge = new TarArchiveEntry("spark-3.5.7/python/pyspark/huge");
        huge.setSize(5L << 30);
        byte[] header = new byte[512];
        huge.writeEntryHeader(header);
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(archive)) {
            gzip.write(header);
        }

        assertThatThrownBy(() -> repack(Distribution.PYSPARK, archive.toByteArray()))
                .hasMessageContaining("more than 4 GiB");
    }

    private static void assertRefused(Distribution distribution, Archive archive, String cause) {
        assertThatThrownBy(() -> repack(distribution, archive.bytes()))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(cause);
    }

    private static byte[] repack(Distribution distribution, byte[] archive) throws IOException {
        ByteArrayOutputStream runtime = new ByteArrayOutputStream();
        Repacker.repack(distribution, new ByteArrayInputStream(archive), runtime);
        return runtime.toByteArray();
    }
}
