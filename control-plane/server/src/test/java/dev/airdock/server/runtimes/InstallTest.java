package dev.airdock.server.runtimes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.hash.Hashing;
import dev.airdock.core.runtimes.RuntimeUpgrade;
import dev.airdock.core.spec.Provider;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.server.Mirror;
import dev.airdock.server.ServerTest;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.storage.Runtimes;
import dev.airdock.server.vault.Digest;
import dev.airdock.store.ObjectStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class InstallTest extends ServerTest {

    private static final Mirror MIRROR = Mirror.SHARED;
    private static final String ZEPPELIN = Distribution.ZEPPELIN.archive;

    @Autowired
    ObjectStore store;

    @Autowired
    Clusters clusters;

    @Autowired
    RuntimeChoice choice;

    @Autowired
    RuntimeSettings settings;

    @Autowired
    Runtimes built;

    @Autowired
    InstalledRuntimes installed;

    @Autowired
    Builds builds;

    @Autowired
    Installer installer;

    @AfterEach
    void leavesNothingBehind() {
        jdbc.sql("delete from runtime").update();
        MIRROR.clear();
        await().untilAsserted(() -> {
            assertThat(Path.of(settings.scratch())).isEmptyDirectory();
            assertThat(store.keys("runtimes/uploads/")).isEmpty();
        });
    }

    @Test
    @DisabledIfSystemProperty(named = "airdock.shaken", matches = ".+", disabledReason = "It counts requests")
    void bothComeFromTheMirrorThatHasThemAndOnlyNewClustersGetThem() throws IOException {
        String before = create();
        List<RuntimeRef> headless = clusters.named(before).runtimes();
        publish(Distribution.ZEPPELIN, Archive.zeppelin("0.12.1").bytes());
        publish(Distribution.PYSPARK, Archive.spark().bytes());

        Reply install = install("{}");

        assertThat(install.at("/state")).as(install.text()).isEqualTo("SUCCEEDED");
        assertThat(install.json().hasNonNull("cluster")).isFalse();
        JsonNode zeppelin = listed("zeppelin");
        assertThat(zeppelin.at("/version").asString()).isEqualTo("0.12.1");
        assertThat(zeppelin.at("/installation/source").asString()).isEqualTo(MIRROR.url("mirror/" + ZEPPELIN));
        RuntimeRef full = new RuntimeRef("zeppelin", zeppelin.path("sha256").asString());
        byte[] stored = store.open(full.key()).orElseThrow().readAllBytes();
        assertThat(Digest.of(stored)).isEqualTo(full.sha256());
        assertThat(Archive.read(new ByteArrayInputStream(stored))).containsEntry("web/angular.war", "angular");
        assertThat(clusters.named(create()).runtimes())
                .contains(full)
                .extracting(RuntimeRef::name)
                .containsExactly("cassandra", "pyspark", "zeppelin");
        assertThat(clusters.named(before).runtimes()).isEqualTo(headless).doesNotContain(full);

        MIRROR.asked.clear();
        assertThat(install("{}").at("/state")).isEqualTo("SUCCEEDED");
        assertThat(MIRROR.asked).hasSize(2).allMatch(path -> path.endsWith(".sha512"));
    }

    @Test
    void anUpgradeKnowsTheVersionOfAnArchiveThatWasReplaced() throws IOException {
        List<RuntimeRef> headless = choice.forCluster(Provider.LOCAL);
        List<RuntimeRef> older = withZeppelin("0.12.1");
        List<RuntimeRef> newer = withZeppelin("0.12.2");

        assertThat(choice.upgrade(Provider.LOCAL, older).runtimes()).isEqualTo(newer);
        assertThat(choice.upgrade(Provider.LOCAL, older).moves())
                .containsExactly(new RuntimeUpgrade.Move("zeppelin", "0.12.1", "0.12.2"));
        assertThat(choice.upgrade(Provider.LOCAL, headless).runtimes()).isEqualTo(headless);
        assertThat(choice.upgrade(Provider.LOCAL, headless).notTaken()).hasSize(1);

        withZeppelin("0.12.0");
        assertThat(choice.upgrade(Provider.LOCAL, newer).runtimes()).isEqualTo(newer);
    }

    private List<RuntimeRef> withZeppelin(String version) throws IOException {
        publish(Distribution.ZEPPELIN, Archive.zeppelin(version).bytes());
        assertThat(install("{\"name\": \"zeppelin\"}").at("/state")).isEqualTo("SUCCEEDED");
        return choice.forCluster(Provider.LOCAL);
    }

    @Test
    void aMirrorCannotVouchForItsOwnArchive() throws IOException {
        publish(Distribution.ZEPPELIN, Archive.zeppelin("0.12.1").bytes());
        byte[] other = Archive.zeppelin("0.12.1").bytes();
        MIRROR.serve("mirror/" + ZEPPELIN, other);
        MIRROR.serve("mirror/" + ZEPPELIN + ".sha512", sha512(other).getBytes(UTF_8));

        assertFailsAndChangesNothing("its SHA-512 is " + sha512(other));
        assertThat(MIRROR.asked).containsOnlyOnce("mirror/" + ZEPPELIN);
    }

    @Test
    void aDownloadThatBreaksOffIsTriedAgainUntilThatIsHopeless() throws IOException {
        byte[] archive = Archive.zeppelin("0.12.1").bytes();
        publish(Distribution.ZEPPELIN, archive);
        AtomicInteger breaks = new AtomicInteger(Integer.MAX_VALUE);
        MIRROR.serve(
                "mirror/" + ZEPPELIN,
                archive.length,
                body -> body.write(archive, 0, breaks.getAndDecrement() > 0 ? 100 : archive.length));

        assertFailsAndChangesNothing("broke off after 100 of " + archive.length + " bytes");

        breaks.set(2);
        assertThat(install("{\"name\": \"zeppelin\"}").at("/state")).isEqualTo("SUCCEEDED");
    }

    @Test
    void whatIsMissingOrNoArchiveIsNamedAndTheInstalledOneStays() throws IOException {
        byte[] archive = Archive.zeppelin("0.12.1").bytes();
        assertFailsAndChangesNothing("There is no checksum at " + MIRROR.url("apache/" + ZEPPELIN + ".sha512"));
        MIRROR.serve("apache/" + ZEPPELIN + ".sha512", sha512(archive).getBytes(UTF_8));
        assertFailsAndChangesNothing("No mirror has the archive");
        publish(Distribution.ZEPPELIN, archive);
        assertThat(install("{\"name\": \"zeppelin\"}").at("/state")).isEqualTo("SUCCEEDED");

        publish(Distribution.ZEPPELIN, "<html>Sign in</html>".getBytes(UTF_8));
        assertFailsAndChangesNothing("It must be a whole .tgz");
        publish(Distribution.ZEPPELIN, Arrays.copyOf(archive, archive.length / 2));
        assertFailsAndChangesNothing("It must be a whole .tgz");
    }

    @Test
    void aDownloadShowsHowFarItIsAndStopsWhenCancelled() throws IOException {
        publish(Distribution.ZEPPELIN, Archive.zeppelin("0.12.1").bytes());
        MIRROR.serve("mirror/" + ZEPPELIN, 1 << 30, body -> {
            while (true) {
                body.write(new byte[1024]);
                body.flush();
                Thread.sleep(10);
            }
        });
        String id = api("POST", "/runtimes/installs", "{}").at("/id");
        await().until(() -> api("GET", "/operations/" + id, "")
                .json()
                .at("/steps/0/percent")
                .isInt());

        api("POST", "/operations/" + id + "/cancel", "");

        assertThat(ended(id).at("/state")).isEqualTo("CANCELLED");
        assertThat(installed.all()).isEmpty();
    }

    @Test
    void aFileIsHeldToTheGivenChecksumOrElseToApaches() throws IOException {
        byte[] noise = new byte[3 << 20];
        new Random(1).nextBytes(noise);
        byte[] file = Archive.spark()
                .file("python/pyspark/large", HexFormat.of().formatHex(noise))
                .bytes();
        publish(Distribution.PYSPARK, Archive.spark().bytes());

        assertThat(ended(upload("pyspark/archive", file).at("/id")).at("/error"))
                .contains("its SHA-512 is " + sha512(file));
        assertThat(listed("pyspark").path("state").asString()).isEqualTo("ABSENT");

        MIRROR.clear();
        String given = sha512(file).toUpperCase(Locale.ROOT);
        assertThat(ended(upload("pyspark/archive?sha512=" + given, file).at("/id"))
                        .at("/state"))
                .isEqualTo("SUCCEEDED");
        assertThat(listed("pyspark").at("/installation/source").asString()).isEqualTo("file");
        assertThat(MIRROR.asked).isEmpty();
    }

    @Test
    void onlyAnAdministratorInstallsAndOnlyWhatCanBe() {
        String operator = token("operator");

        assertThat(as(operator, "POST", "/api/v1/runtimes/installs", "{}").status())
                .isEqualTo(403);
        assertThat(as(operator, "PUT", "/api/v1/runtimes/pyspark/archive", "x").status())
                .isEqualTo(403);
        assertThat(as(operator, "GET", "/api/v1/runtimes/pyspark/checksum", "").status())
                .isEqualTo(403);
        assertThat(as(token("viewer"), "GET", "/api/v1/runtimes", "").status()).isEqualTo(200);
        assertThat(api("POST", "/runtimes/installs", "{\"name\": \"flink\"}").at("/detail"))
                .contains("Use zeppelin or pyspark");
        assertThat(api("GET", "/runtimes/pyspark/checksum?sha512=abc", "").at("/detail"))
                .contains("128 hex digits");
        assertThat(api("GET", "/runtimes/pyspark/checksum", "").at("/detail")).contains("--sha512");
    }

    @Test
    void anEc2ClusterGetsNothingUntilBothAreInstalledUnlessHeadlessIsAllowed() throws IOException {
        RuntimeChoice strict = new RuntimeChoice(built, installed, builds, installer, RuntimeSettingsTest.bind());
        RuntimeChoice headless = new RuntimeChoice(
                built, installed, builds, installer, RuntimeSettingsTest.bind("headless-on-ec2", "true"));
        List<RuntimeRef> builtOnly = choice.forCluster(Provider.LOCAL);
        publish(Distribution.ZEPPELIN, Archive.zeppelin("0.12.1").bytes());
        publish(Distribution.PYSPARK, Archive.spark().bytes());

        install("{\"name\": \"zeppelin\"}");
        assertThat(strict.forCluster(Provider.EC2)).isEmpty();

        install("{}");
        assertThat(strict.forCluster(Provider.EC2))
                .containsAll(installed.all().stream().map(Installed::ref).toList())
                .hasSize(3);
        assertThat(headless.forCluster(Provider.EC2))
                .isEqualTo(builtOnly)
                .extracting(RuntimeRef::name)
                .containsExactly("cassandra", "zeppelin");
    }

    private void assertFailsAndChangesNothing(String cause) {
        List<Installed> before = installed.all();
        List<String> keys = store.keys("runtimes/").toList();

        Reply install = install("{\"name\": \"zeppelin\"}");

        assertThat(install.at("/state")).isEqualTo("FAILED");
        assertThat(install.at("/error")).contains(cause);
        assertThat(installed.all()).isEqualTo(before);
        assertThat(store.keys("runtimes/")).isEqualTo(keys);
    }

    private Reply install(String request) {
        return ended(api("POST", "/runtimes/installs", request).at("/id"));
    }

    private Reply upload(String path, byte[] file) {
        return as(ADMIN, "PUT", "/api/v1/runtimes/" + path, file);
    }

    private JsonNode listed(String name) {
        return api("GET", "/runtimes", "")
                .json()
                .path("items")
                .valueStream()
                .filter(runtime -> runtime.path("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private String create() {
        String name = unique("pinned");
        api("PUT", "/clusters/" + name, spec(name, 1));
        return name;
    }

    private static void publish(Distribution distribution, byte[] archive) {
        MIRROR.serve("mirror/" + distribution.archive, archive);
        MIRROR.serve(
                "apache/" + distribution.archive + ".sha512",
                (sha512(archive) + "  " + distribution.fileName() + "\n").getBytes(UTF_8));
    }

    private static String sha512(byte[] bytes) {
        return Hashing.sha512().hashBytes(bytes).toString();
    }
}
