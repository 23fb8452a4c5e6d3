package dev.airdock.core.lifecycle;

import dev.airdock.core.clusters.Node;
import dev.airdock.core.operations.Progress;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.ScriptReport;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How far the spec's bootstrap scripts have come on one node. */
record Bootstrapping(String node, List<ScriptReport> scripts) {
    static Bootstrapping of(Node node, AgentState agent) {
        return new Bootstrapping(
                node.name(), agent.current().map(NodeReport::bootstrap).orElse(List.of()));
    }

    boolean holdsEnginesBack() {
        return !scripts.stream().allMatch(ScriptReport::succeeded);
    }

    Optional<String> failure() {
        return IntStream.range(0, scripts.size())
                .filter(i -> scripts.get(i).failure() != null)
                .mapToObj(this::explain)
                .findFirst();
    }

    List<Progress> progress() {
        return IntStream.range(0, scripts.size()).mapToObj(this::progress).toList();
    }

    private Progress progress(int index) {
        ScriptReport script = scripts.get(index);
        Progress.Stage stage = script.failure() != null ? Progress.Stage.FAILED : Progress.Stage.doneIf(script.ended());
        return new Progress(
                node, "bootstrap " + (index + 1), stage, script.output().isEmpty() ? null : script.output());
    }

    private String explain(int index) {
        ScriptReport script = scripts.get(index);
        return "Bootstrap script " + (index + 1) + " on " + node + " " + script.failure() + "."
                + (script.output().isEmpty() ? "" : " It printed:\n" + script.output());
    }
}
