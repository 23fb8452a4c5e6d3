package dev.airdock.system.notebooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import dev.airdock.system.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Paragraphs and interpreters of the workbench's cluster. A paragraph is known by its route. */
record Desk(Workbench workbench, Path signs) {

    static final String CLUSTER = "/clusters/" + Workbench.CLUSTER;

    Api api() {
        return workbench.api;
    }

    List<String> note(String name, String... paragraphs) {
        String note = api().importNote(Workbench.CLUSTER, "/rescue/" + name, paragraphs);
        return api().list(note + "/paragraphs").stream()
                .map(paragraph -> note + "/paragraphs/" + paragraph.get("id").asString())
                .toList();
    }

    static String noteOf(String paragraph) {
        return paragraph.replaceFirst("/paragraphs/.*", "");
    }

    static String idOf(String route) {
        return route.substring(route.lastIndexOf('/') + 1);
    }

    JsonNode post(String route) {
        return api().call("POST", route, "");
    }

    /** Returns the rescue's result. */
    JsonNode rescue(String route) {
        return api().succeeded(post(route)).get("result");
    }

    String run(String paragraph) {
        api().succeeded(post(paragraph + "/runs"));
        return output(paragraph);
    }

    String fail(String paragraph) {
        assertThat(api().ended(post(paragraph + "/runs")).get("state").asString())
                .isEqualTo("FAILED");
        return output(paragraph);
    }

    String output(String paragraph) {
        return api().get(paragraph).get("results").toString();
    }

    String status(String paragraph) {
        return api().get(paragraph).get("status").asString();
    }

    /** Scala that tells {@link #begin} that it has come this far. Local nodes share this machine's disk. */
    String sign() {
        return "new java.io.File(\"" + signs.resolve("begun") + "\").createNewFile()\n";
    }

    /** Starts a paragraph that gives the sign, and returns its run once it has. */
    JsonNode begin(String paragraph) throws IOException {
        Files.deleteIfExists(signs.resolve("begun"));
        JsonNode run = post(paragraph + "/runs");
        await().atMost(Installation.PATIENCE).until(() -> Files.exists(signs.resolve("begun")));
        return run;
    }

    List<JsonNode> interpreters(String name) {
        return api().list(CLUSTER + "/interpreters").stream()
                .filter(interpreter -> interpreter.get("name").asString().equals(name))
                .toList();
    }

    Optional<JsonNode> interpreterOf(String paragraph) {
        return interpreters("spark").stream()
                .filter(interpreter -> interpreter.at("/note/id").asString("").equals(idOf(noteOf(paragraph))))
                .findFirst();
    }

    /** The installation's processes with that in their command line. */
    List<ProcessHandle> processes(String word) {
        return workbench.airdock.processes().stream()
                .filter(process -> Linux.read(process, "cmdline").contains(word))
                .toList();
    }

    List<ProcessHandle> executors() {
        return processes("CoarseGrainedExecutorBackend");
    }

    /** A caller with a name of its own. */
    Api as(String name, String role) {
        String request = "{\"name\": \"%s\", \"role\": \"%s\"}".formatted(name, role);
        return new Api(
                api().url(), api().call("POST", "/tokens", request).get("token").asString());
    }
}
