package dev.airdock.agent.machine;

import static dev.airdock.agent.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.processes.PrivateFile;
import dev.airdock.processes.ProcessFamily;
import dev.airdock.protocol.Assignment;
import dev.airdock.protocol.NodeLayout;
import dev.airdock.protocol.NodeSetup;
import dev.airdock.protocol.ScriptReport;
import dev.airdock.protocol.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BootstrapTest {
    @TempDir
    Path root;

    private NodeLayout layout;
    private Bootstrap bootstrap;

    @BeforeEach
    void boot() throws IOException {
        layout = new NodeLayout(root.resolve("a node").toString());
        bootstrap = new Bootstrap(layout, Duration.ofMinutes(1), () -> {});
    }

    @AfterEach
    void stopAll() throws InterruptedException {
        new ProcessFamily(root).stop(Duration.ZERO);
    }

    @Test
    void runsScriptsInOrderAndOnceForTheMachine() throws IOException {
        assign(1, mark("one") + "; echo out; echo err >&2", "#!/bin/sh\n" + mark("two"));
        eventually().untilAsserted(() -> assertThat(bootstrap.isDone()).isTrue());

        boot();
        assign(2, mark("changed"));

        assertThat(bootstrap.isDone()).isTrue();
        assertThat(marks()).containsExactly("one", "two");
        assertThat(bootstrap.report()).extracting(ScriptReport::output).containsExactly("out\nerr", "");
    }

    @Test
    void aFailureStandsUntilTheNextAssignmentWhichCarriesOnFromIt() throws IOException {
        String[] scripts = {mark("one"), "echo no such package; (exit 3); " + mark("unreached"), mark("three")};
        assign(1, scripts);
        awaitLast(new ScriptReport(true, "no such package", "exited with status 3"));

        boot();
        assign(1, scripts);
        assertThat(bootstrap.report().get(1).failure()).isNotNull();
        assertThat(bootstrap.isDone()).isFalse();

        assign(2, mark("one"), mark("mended"), mark("three"));
        eventually().untilAsserted(() -> assertThat(bootstrap.isDone()).isTrue());
        assertThat(marks()).containsExactly("one", "mended", "three");
    }

    @Test
    void aScriptThatOverstaysIsStoppedWithAllThatItStarted() throws IOException {
        bootstrap = new Bootstrap(layout, Duration.ofSeconds(1), () -> {});
        assign(1, "sleep 600 & sleep 600");

        awaitLast(new ScriptReport(true, "", "was stopped after 1 s"));
        assertThat(new ProcessFamily(root).members()).isEmpty();
    }

    @Test
    void aScriptThatARestartCutShortIsNotRunAgainUnasked() throws IOException {
        String script = mark("begun") + "; sleep 600";
        assign(1, script);
        eventually().untilAsserted(() -> assertThat(root.resolve("marks")).exists());
        // The next agent finds a copy, since this one still writes to its own folder.
        Path journal = Path.of(layout.agent(), "bootstrap.json");
        NodeLayout rebooted = new NodeLayout(root.resolve("rebooted").toString());
        PrivateFile.write(Path.of(rebooted.agent(), "bootstrap.json"), Files.readString(journal));
        Bootstrap next = new Bootstrap(rebooted, Duration.ofMinutes(1), () -> {});

        next.take(assignment(1, script));

        assertThat(next.report())
                .singleElement()
                .extracting(ScriptReport::failure)
                .asString()
                .contains("cut short");
        assertThat(next.isDone()).isFalse();
        eventually()
                .untilAsserted(
                        () -> assertThat(new ProcessFamily(root).members()).isNotEmpty());
        new ProcessFamily(root).members().forEach(ProcessHandle::destroyForcibly);
        eventually()
                .untilAsserted(
                        () -> assertThat(bootstrap.report().get(0).ended()).isTrue());
    }

    private void awaitLast(ScriptReport expected) {
        eventually()
                .untilAsserted(
                        () -> assertThat(bootstrap.report()).isNotEmpty().last().isEqualTo(expected));
    }

    private String mark(String word) {
        return "echo " + word + " >> '" + root.resolve("marks") + "'";
    }

    private List<String> marks() throws IOException {
        return Files.readAllLines(root.resolve("marks"));
    }

    private void assign(long generation, String... scripts) {
        bootstrap.take(assignment(generation, scripts));
    }

    private static Assignment assignment(long generation, String... scripts) {
        return new Assignment(
                generation,
                List.of(),
                List.of(),
                new NodeSetup(Stream.of(scripts).map(Secret::new).toList(), false));
    }
}
