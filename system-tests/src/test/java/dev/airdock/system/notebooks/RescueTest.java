package dev.airdock.system.notebooks;

import static dev.airdock.system.notebooks.Desk.CLUSTER;
import static dev.airdock.system.notebooks.Desk.idOf;
import static dev.airdock.system.notebooks.Desk.noteOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import dev.airdock.system.Workbench;
import dev.airdock.system.console.Chromium;
import dev.airdock.system.console.Visitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two people at work under the default settings, and all that gets them unstuck. Each test goes on from the last. */
@ExtendWith({Workbench.Shared.class, Chromium.Shared.class})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RescueTest {

    private Desk desk;
    private Api colleague;
    private List<String> first;
    private List<String> second;

    @BeforeAll
    void writeNotes(Workbench workbench, @TempDir Path signs) {
        desk = new Desk(workbench, signs);
        colleague = desk.as("colleague", "analyst");
        first = desk.note(
                "first",
                "%spark val knots = 1",
                "%spark sc.parallelize(1 to 9999, 9999).foreach { _ => " + desk.sign() + "Thread.sleep(500) }",
                "%spark " + desk.sign() + "while (true) {}",
                "%spark sc.parallelize(1 to 4).map(_ * 10).sum + knots",
                "%spark " + desk.sign() + "Thread.sleep(Long.MaxValue)");
        second = desk.note("second", "%spark val knots = 2", "%spark sc.parallelize(1 to 4).map(_ * 20).sum + knots");
    }

    @Test
    @Order(1)
    void aSecondNoteGetsItsShareOfAFullClusterAndVariablesOfItsOwn() throws IOException {
        desk.run(first.get(0));
        JsonNode filling = desk.begin(first.get(1));

        colleague.succeeded(colleague.call("POST", noteOf(second.get(0)) + "/runs", ""));

        assertThat(desk.output(second.get(1))).contains("202.0");
        assertThat(desk.status(first.get(1))).isEqualTo("RUNNING");
        assertThat(desk.interpreterOf(first.get(0)).orElseThrow().get("state").asString())
                .isEqualTo("BUSY");
        assertThat(desk.interpreterOf(second.get(0)).orElseThrow().toString()).contains("IDLE", "[\"colleague\"]");

        desk.post("/operations/" + filling.get("id").asString() + "/cancel");
        await().atMost(Installation.PATIENCE)
                .until(() -> desk.status(first.get(1)).equals("ABORT"));
    }

    @Test
    @Order(2)
    void anEndlessLoopIsStoppedAndNoVariableIsLost() throws IOException {
        desk.begin(first.get(2));

        assertThat(desk.workbench()
                        .airdock
                        .succeed("notes", "paragraphs", "cancel", Workbench.CLUSTER, "/rescue/first", "3")
                        .out())
                .contains("keeps its variables");

        assertThat(desk.output(first.get(2))).contains("stopped by force").doesNotContain("ThreadDeath");
        assertThat(desk.run(first.get(3))).contains("101.0");
    }

    @Test
    @Order(3)
    void theConsoleShowsWhoIsBusyAndCancels(Chromium chromium) throws IOException {
        JsonNode run = desk.begin(first.get(4));
        try (Visitor admin = chromium.admin(desk.api())) {
            admin.page.navigate(CLUSTER + "/interpreters");
            assertThat(admin.page.locator("#interpreters").innerText())
                    .contains("admin runs /rescue/first", "colleague");
            admin.look("interpreters");

            admin.button("Cancel").click();

            admin.page.getByText("keeps its variables").waitFor();
            desk.api().ended(run);
            assertThat(desk.status(first.get(4))).isEqualTo("ABORT");
        }
    }

    @Test
    @Order(4)
    void aNotesPermissionsAndTheRolesHold() {
        String note = noteOf(first.get(0));
        String interpreter =
                desk.interpreterOf(first.get(0)).orElseThrow().get("id").asString();
        desk.api().call("PUT", note + "/permissions", """
                {"owners": ["admin"], "writers": ["admin"], "runners": ["admin"], "readers": ["admin"]}""");

        for (String route : List.of(
                first.get(2) + "/cancel",
                note + "/clear-output",
                CLUSTER + "/interpreters/" + interpreter + "/restart",
                CLUSTER + "/zeppelin/restart")) {
            colleague.refusal(403, "POST", route, "");
        }
        assertThat(colleague.get(CLUSTER + "/interpreters").toString())
                .contains(interpreter)
                .doesNotContain("/rescue/first");
    }

    @Test
    @Order(5)
    void restartingOneNotesInterpreterLeavesTheOthers() {
        String restarted =
                desk.interpreterOf(second.get(0)).orElseThrow().get("id").asString();

        colleague.succeeded(colleague.call("POST", CLUSTER + "/interpreters/" + restarted + "/restart", ""));

        colleague.ended(colleague.call("POST", second.get(1) + "/runs", ""));
        assertThat(desk.output(second.get(1))).contains("not found: value knots");
        assertThat(desk.run(first.get(3))).contains("101.0");
    }

    @Test
    @Order(6)
    void aFrozenDriverIsKilledAndTheCancelSaysWhoseSessionWentWithIt() throws Exception {
        JsonNode run = desk.begin(first.get(4));
        // A standby takes their place at once, so they are known by their ids.
        List<ProcessHandle> driver = desk.processes("SparkSubmit");
        List<ProcessHandle> executors = desk.executors();
        Linux.signal(
                "STOP",
                desk.interpreterOf(first.get(0)).orElseThrow().get("pid").asLong());

        JsonNode result = desk.rescue(first.get(4) + "/cancel");

        assertThat(result.get("message").asString()).contains("was killed", "also ended", "colleague");
        assertThat(desk.api().ended(run).get("state").asString()).isEqualTo("FAILED");
        assertThat(desk.interpreters("spark")).isEmpty();
        assertThat(driver).isNotEmpty().noneMatch(desk.processes("SparkSubmit")::contains);
        await().atMost(Installation.PATIENCE)
                .until(() -> desk.executors().stream().noneMatch(executors::contains));
    }

    @Test
    @Order(7)
    void anInterpreterThatDiesStartsAgainByItself() throws Exception {
        String paragraph = desk.note("markdown", "%md **aloft**").get(0);
        desk.run(paragraph);

        Linux.signal("KILL", desk.interpreters("md").get(0).get("pid").asLong());

        await().atMost(Installation.PATIENCE)
                .until(() -> desk.interpreters("md").isEmpty());
        assertThat(desk.run(paragraph)).contains("<strong>aloft");
    }

    @Test
    @Order(8)
    void aNoteThatIsLargerThanTheAgentsHeapIsCleared() throws IOException {
        String paragraph = desk.note("large", "%md **aloft**").get(0);
        desk.run(paragraph);
        Path file = file(paragraph);
        Files.writeString(file, Files.readString(file).replace("\"data\": \"", "\"data\": \"" + "x".repeat(150 << 20)));

        JsonNode result = desk.rescue(noteOf(paragraph) + "/clear-output");

        assertThat(result.get("bytesBefore").asLong()).isGreaterThan(150 << 20);
        assertThat(file).content().contains("%md **aloft**").hasSizeLessThan(10_000);
        assertThat(desk.output(paragraph)).isEqualTo("[]");
    }

    @Test
    @Order(9)
    void aZeppelinThatFrozeInTheMiddleOfASaveIsRestartedWithThatNote(Chromium chromium) throws Exception {
        Path file = file(second.get(0));
        List<ProcessHandle> old = desk.processes("zeppelin-launcher");
        Linux.signal(
                "STOP",
                desk.api()
                        .services(Workbench.CLUSTER, "zeppelin")
                        .get(0)
                        .get("pid")
                        .asLong());
        Files.move(file, file.resolveSibling(file.getFileName().toString().replace(".zpln", ".tmp")));

        try (Visitor admin = chromium.admin(desk.api())) {
            admin.page.navigate(CLUSTER + "/interpreters");
            assertThat(admin.page.locator("#interpreters").innerText()).contains("does not answer");
            admin.look("interpreters-silent");
            confirm(admin, "Restart Zeppelin");
            admin.page.getByText("Zeppelin serves again").waitFor();
            admin.look("zeppelin-restarted");
            admin.choose("More", "Interpreters");
            admin.page.getByText("No interpreter is running").waitFor();
            admin.look("interpreters-empty");
        }

        assertThat(old).hasSizeGreaterThan(1).doesNotContainAnyElementsOf(desk.processes("zeppelin-launcher"));
        assertThat(desk.output(second.get(0))).contains("knots: Int = 2");
    }

    private static void confirm(Visitor visitor, String action) {
        visitor.button(action).first().click();
        visitor.page.locator("#confirm [value=yes]").click();
    }

    private Path file(String paragraph) throws IOException {
        return desk.workbench()
                .airdock
                .files(path -> path.toString().endsWith(idOf(noteOf(paragraph)) + ".zpln"))
                .get(0);
    }
}
