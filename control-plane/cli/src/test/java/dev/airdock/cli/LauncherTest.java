package dev.airdock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher script, in a checkout of its own, with scripts in place of Java and Maven. */
class LauncherTest {
    @TempDir
    Path scratch;

    private Path checkout;
    private Path jdk;

    @BeforeEach
    void layOutACheckout() throws IOException {
        checkout = Files.createDirectories(scratch.resolve("a checkout"));
        jdk = scratch.resolve("a jdk");
        Files.copy(Path.of("../../airdock"), checkout.resolve("airdock"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(scratch.resolve("link"), checkout.resolve("airdock"));
        edit("control-plane/cli/src/main/A.java");
        java("17.0.9+9", "jdk.compiler@17");
        maven("mkdir -p target/airdock/lib/cli; echo chatter");
    }

    @Test
    void buildsOnlyWhenASourceHasChanged() throws Exception {
        assertThat(launch("plan", "a b").succeeded().out())
                .endsWith("[dev.airdock.cli.Main][plan][a b]")
                .contains(checkout + "/target/airdock/lib/cli/*")
                .doesNotContain("chatter");
        age();
        edit("docs/cli.md");
        edit("cluster.yaml");
        edit("control-plane/cli/src/test/ATest.java");
        edit("control-plane/cli/target/A.class");
        launch("plan").succeeded();
        assertThat(builds()).isEqualTo(1);

        Path old = edit("target/airdock/lib/cli/old.jar");
        Path archive = edit("target/airdock/classes/server.jsa");
        edit("control-plane/cli/src/main/A.java");
        launch("down").succeeded();
        assertThat(builds()).isEqualTo(1);
        launch("plan").succeeded();
        assertThat(builds()).isEqualTo(2);
        assertThat(old).doesNotExist();
        assertThat(archive).exists();

        age();
        Files.delete(checkout.resolve("control-plane/cli/src/main/A.java"));
        launch("plan").succeeded();
        assertThat(builds()).isEqualTo(3);
    }

    @Test
    void theRehearsalOfUpGetsNoSettingOfARealControlPlane() throws Exception {
        assertThat(launch("server").succeeded().out()).startsWith("bucket=real [");

        assertThat(checkout.resolve("target/build.log")).content().contains("bucket= [", "StackRehearsal");
    }

    @Test
    void twoAtOnceBuildOnce() throws Exception {
        maven("sleep 0.3; mkdir -p target/airdock/lib/cli");
        Process first = start("plan");

        launch("plan").succeeded();

        assertThat(first.waitFor()).isZero();
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void aFailedBuildSaysWhyAndIsTriedAgain() throws Exception {
        maven("echo '[ERROR] no space'; exit 1");

        assertThat(launch("plan").failure()).contains("no space", "build.log");
        launch("plan").failure();
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void theWrongJavaIsNamedBeforeAnythingIsBuilt() throws Exception {
        java("21.0.2+13", "jdk.compiler@21");
        assertThat(launch("up").failure())
                .contains("Java 17", "21.0.2", "JAVA_HOME")
                .hasLineCount(1);
        java("17", "java.base@17");
        assertThat(launch("up").failure()).contains("no compiler").hasLineCount(1);
        Files.delete(jdk.resolve("bin/java"));
        assertThat(launch("up").failure()).contains("has no bin/java").hasLineCount(1);
        assertThat(scratch.resolve("builds")).doesNotExist();
    }

    @Test
    void aReleaseBuildsAndWritesNothing() throws Exception {
        edit("lib/server/a.jar");

        assertThat(launch("plan").succeeded().out()).contains("[" + checkout + "/lib/cli/*]");
        assertThat(launch("server", "--config", "a b").succeeded().out())
                .endsWith("[" + checkout + "/lib/server/*][dev.airdock.server.production.ServerCommand][--config][a b]")
                .doesNotContain("TieredStopAtLevel");
        assertThat(launch("up").succeeded().out()).endsWith("[dev.airdock.cli.Main][up]");
        assertThat(checkout.resolve("target")).doesNotExist();
    }

    private void java(String version, String modules) throws IOException {
        program("java", """
                case $1 in
                  -fullversion) echo 'NOTE: Picked up JDK_JAVA_OPTIONS: "-Da=b c"' >&2; echo 'openjdk full version "%s"' >&2 ;;
                  --list-modules) echo %s ;;
                  *) printf 'bucket=%%s ' "$AIRDOCK_STORAGE_BUCKET"; printf '[%%s]' "$@" ;;
                esac
                """.formatted(version, modules));
    }

    private void maven(String script) throws IOException {
        program("mvn", "echo built >>../builds; " + script);
    }

    private void program(String name, String script) throws IOException {
        Path file =
                Files.writeString(Files.createDirectories(jdk.resolve("bin")).resolve(name), "#!/bin/sh\n" + script);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private Path edit(String name) throws IOException {
        Path file = checkout.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, "changed");
    }

    /** So that the next edit is later than the build, however coarse the file system's clock. */
    private void age() throws IOException {
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            }
        }
    }

    private int builds() throws IOException {
        return Files.readAllLines(scratch.resolve("builds")).size();
    }

    private Process start(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(scratch + "/link"), Stream.of(arguments))
                .toList());
        builder.environment().put("AIRDOCK_STORAGE_BUCKET", "real");
        builder.environment().put("JAVA_HOME", jdk.toString());
        builder.environment().put("PATH", jdk + "/bin:" + System.getenv("PATH"));
        return builder.directory(jdk.toFile()).start();
    }

    private Run launch(String... arguments) throws IOException, InterruptedException {
        Process process = start(arguments);
        return new Run(
                process.waitFor(),
                new String(process.getInputStream().readAllBytes(), UTF_8),
                new String(process.getErrorStream().readAllBytes(), UTF_8));
    }
}
