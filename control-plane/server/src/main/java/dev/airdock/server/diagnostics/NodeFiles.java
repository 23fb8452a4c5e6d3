package dev.airdock.server.diagnostics;

import com.google.common.collect.Lists;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.lifecycle.AgentState;
import dev.airdock.protocol.Assignment;
import dev.airdock.protocol.LogAnswer;
import dev.airdock.protocol.LogKind;
import dev.airdock.protocol.LogQuery;
import dev.airdock.protocol.LogSearch;
import dev.airdock.protocol.Mask;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.protocol.ServiceSpec;
import dev.airdock.server.logs.NodeLogs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes each node's folder of a bundle. */
record NodeFiles(Bundle bundle, Cluster cluster, boolean userOutput) {
    private static final int LINES = 2000;
    private static final int SIZE = 400_000;

    /** Only this many nodes' lines are in memory at once. */
    private static final int AT_ONCE = 32;

    private static final Set<LogKind> OF_USERS =
            Set.of(LogKind.ZEPPELIN, LogKind.INTERPRETERS, LogKind.EXECUTORS, LogKind.BOOTSTRAP);

    record Start(List<String> command, Map<String, String> environment, int memoryMiB, int restartNumber) {}

    record Setup(List<RuntimeRef> runtimes, long generation, NodeReport.@Nullable Host host) {}

    /** It is what the node was last told to run, so a node that is out of reach has it too. */
    void addConfiguration(Map<UUID, AgentState> agents) throws IOException {
        for (Node node : cluster.nodes()) {
            AgentState agent = agents.getOrDefault(node.id(), AgentState.UNKNOWN);
            Assignment assignment = agent.assignment();
            if (assignment == null) {
                bundle.lacks(folder(node) + "/services", "The node has been assigned none yet.");
                continue;
            }
            NodeReport report = agent.report();
            NodeReport.Host host = report == null ? null : report.host();
            bundle.json(
                    folder(node) + "/agent.json",
                    () -> new Setup(assignment.runtimes(), assignment.generation(), host));
            for (ServiceSpec spec : assignment.services()) {
                addService(folder(node) + "/services/" + spec.service() + "/", spec);
            }
        }
    }

    void addLogs(NodeLogs logs, List<Mask.Trace> hidden) throws IOException {
        if (!userOutput) {
            bundle.lacks(
                    "the messages in the logs of Zeppelin, interpreters, executors and bootstrap scripts",
                    "They may quote notes and data. Their times, levels and stacks are kept."
                            + " Ask for user output to have all.");
        }
        for (List<Node> some : Lists.partition(cluster.nodes(), AT_ONCE)) {
            List<Node> answering = new ArrayList<>(some);
            for (LogKind kind : LogKind.values()) {
                LogQuery query = new LogQuery(List.of(kind.toString()), LogSearch.ALL, null, LINES, SIZE, null, hidden);
                for (NodeLogs.Reply reply : logs.ask(cluster, answering, node -> query)) {
                    addLog(kind, reply);
                    if (!reply.answered()) {
                        answering.remove(reply.node());
                    }
                }
            }
        }
    }

    private void addService(String folder, ServiceSpec spec) throws IOException {
        bundle.json(
                folder + "start.json",
                () -> new Start(spec.command(), spec.environment(), spec.memoryMiB(), spec.restartNumber()));
        for (ServiceSpec.ConfigFile file : spec.files()) {
            String name = file.path().substring(file.path().lastIndexOf('/') + 1);
            if (file.content().reveal().contains("PRIVATE KEY-----")) {
                bundle.lacks("nodes/*/services/" + spec.service() + "/" + name, "It holds a private key.");
            } else {
                bundle.configuration(folder + name, file.content().reveal());
            }
        }
    }

    private void addLog(LogKind kind, NodeLogs.Reply reply) throws IOException {
        String logs = folder(reply.node()) + "/logs";
        String file = logs + "/" + kind + ".log";
        reply.answer().remarks().forEach(why -> bundle.lacks(reply.answered() ? "a part of " + file : logs, why));
        String text = reply.answer().lines().stream()
                .flatMap(line -> userOutput || !OF_USERS.contains(kind)
                        ? Stream.of(origin(kind, line) + line.text())
                        : Outline.of(line.text()).map(kept -> origin(kind, line) + kept).stream())
                .collect(Collectors.joining("\n"));
        if (!text.isEmpty()) {
            bundle.text(file, text);
        }
    }

    private static String origin(LogKind kind, LogAnswer.Line line) {
        return line.log().equals(kind.toString()) ? "" : line.log() + " | ";
    }

    /** A node that is being replaced has its successor's name. */
    private String folder(Node node) {
        boolean alone = cluster.nodes().stream()
                        .filter(other -> other.name().equals(node.name()))
                        .count()
                == 1;
        return "nodes/" + node.name() + (alone ? "" : "-" + node.id());
    }
}
