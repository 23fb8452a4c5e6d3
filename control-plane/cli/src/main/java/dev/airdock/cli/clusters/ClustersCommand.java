package dev.airdock.cli.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.api.ClusterState;
import dev.airdock.api.ClusterView;
import dev.airdock.api.ClusterView.NodeView;
import dev.airdock.api.ConnectionView;
import dev.airdock.api.EventView;
import dev.airdock.api.OperationState;
import dev.airdock.api.ReplacementView;
import dev.airdock.api.Undergoing;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.restores.RestoreText;
import dev.airdock.cli.session.History;
import dev.airdock.cli.session.LongWork;
import dev.airdock.cli.session.Session;
import dev.airdock.cli.snapshots.SnapshotsCommand;
import dev.airdock.cli.terminal.Failure;
import dev.airdock.cli.terminal.Table;
import dev.airdock.cli.terminal.Text;
import dev.airdock.core.words.Plural;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "clusters", description = "List, show, connect to, stop, start, restart, upgrade and delete clusters.")
public final class ClustersCommand {
    private static final String FORCE = "Go ahead even if the final backup of the notebooks fails.";

    private final Session session;

    public ClustersCommand(Session session) {
        this.session = session;
    }

    @Command(name = "list", description = "List the clusters.")
    void list() {
        Table table = new Table("NAME", "STATE", "HEALTH", "PROVIDER", "NODES", "CREATED");
        session.printList(
                Request.get("clusters"),
                ClusterView.class,
                "No clusters. `airdock apply -f SPEC` creates one.",
                table,
                cluster -> table.row(
                        cluster.name(),
                        cluster.state()
                                + (cluster.state() == ClusterState.RUNNING && cluster.unfinished() != null
                                        ? " (unfinished)"
                                        : ""),
                        cluster.health(),
                        cluster.spec().provider(),
                        cluster.nodes().size(),
                        Text.time(cluster.createdAt())));
    }

    @Command(name = "show", description = "Show a cluster's nodes, and each engine's own answer.")
    void show(@Parameters(paramLabel = "NAME") String name) {
        JsonNode json = session.api().send(Request.get("clusters", name));
        session.print(json, () -> describe(Json.as(json, ClusterView.class)));
    }

    @Command(name = "events", description = "List what has happened on a cluster's nodes, newest first.")
    void events(@Parameters(paramLabel = "NAME") String name, @Mixin History history) {
        Table table = new Table("TIME", "NODE", "KIND", "MESSAGE");
        history.printList(
                session,
                Request.get("clusters", name, "events"),
                EventView.class,
                "No events.",
                table,
                event -> table.row(Text.time(event.at()), event.node(), event.kind(), event.message()));
    }

    @Command(name = "connection", description = "Show a cluster's CQL contact points, certificate and login.")
    void connection(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--ca-file", paramLabel = "FILE", description = "Save the CA certificate there.") @Nullable
                    Path caFile)
            throws IOException {
        JsonNode json = session.api().send(Request.post("clusters", name, "connection"));
        ConnectionView connection = Json.as(json, ConnectionView.class);
        String authority = connection.caCertificate();
        Path saved = caFile == null || authority == null ? null : save(authority, caFile);
        session.print(json, () -> ConnectionText.of(connection, saved));
    }

    @Command(name = "stop", description = "Stop a cluster and keep its data.")
    void stop(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--force", description = FORCE) boolean force,
            @Mixin LongWork work)
            throws InterruptedException {
        work.run(
                session,
                Request.post("clusters", name, "stop").query("force", force),
                operation -> "The cluster " + name + " is stopped.");
    }

    @Command(name = "start", description = "Start a stopped cluster.")
    void start(@Parameters(paramLabel = "NAME") String name, @Mixin LongWork work) throws InterruptedException {
        work.run(session, Request.post("clusters", name, "start"), operation -> "The cluster " + name + " is running.");
    }

    @Command(name = "restart", description = "Restart a cluster's services, one node at a time.")
    void restart(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--node", paramLabel = "NODE", description = "Only on this node.") @Nullable String node,
            @Option(names = "--service", paramLabel = "SERVICE", description = "Only this one, such as cassandra.")
                    @Nullable
                    String service,
            @Mixin LongWork work)
            throws InterruptedException {
        work.run(
                session,
                Request.post("clusters", name, "restart").query("node", node).query("service", service),
                operation -> "Restarted " + (service == null ? "every service" : service) + " on "
                        + (node == null ? "the nodes of " + name : node) + ".");
    }

    @Command(name = "upgrade", description = "Take newer engine patch releases and OS updates, one node at a time.")
    void upgrade(@Parameters(paramLabel = "NAME") String name, @Mixin Proposal proposal, @Mixin LongWork work)
            throws IOException, InterruptedException {
        Request preview = Request.post("clusters", name, "upgrade", "preview");
        if (proposal.put(session, preview, "There is nothing newer for " + name + " to take.")
                .isPresent()) {
            work.run(
                    session,
                    Request.post("clusters", name, "upgrade"),
                    operation -> "The cluster " + name + " is up to date.");
        }
    }

    @Command(name = "replace", description = "Give a node a new machine, which takes over its data and its work.")
    void replace(
            @Parameters(paramLabel = "NAME") String name,
            @Parameters(paramLabel = "NODE", description = "Its name or its address.") String node,
            @Option(
                            names = "--force",
                            description = "Go ahead even where that can lose something. --dry-run says what.")
                    boolean force,
            @Option(names = "--dry-run", description = "Show what would happen, and change nothing.") boolean dryRun,
            @Mixin LongWork work)
            throws InterruptedException {
        JsonNode json = session.api().send(Request.post("clusters", name, "nodes", node, "replace", "preview"));
        String text = ChangeText.of(Json.as(json, ReplacementView.class));
        if (dryRun) {
            session.print(json, () -> text);
            return;
        }
        session.foretell(text);
        work.run(
                session,
                Request.post("clusters", name, "nodes", node, "replace").query("force", force),
                done -> "Replaced " + node + "." + RestoreText.arrived(done));
    }

    @Command(name = "delete", description = "Delete a cluster and its disks. Its backups and snapshots stay.")
    void delete(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--confirm", paramLabel = "NAME", description = "The name again, in place of the question.")
                    @Nullable
                    String confirm,
            @Option(names = "--force", description = "Go ahead even if the final backup or the final snapshot fails.")
                    boolean force,
            @Mixin LongWork work)
            throws IOException, InterruptedException {
        String answer = confirm != null ? confirm : askName(name, force);
        if (!answer.equals(name)) {
            throw new Failure("'" + answer + "' is not '" + name + "', so nothing was deleted.");
        }
        work.run(
                session,
                Request.delete("clusters", name).query("confirm", answer).query("force", force),
                operation -> "The cluster " + name + " is deleted." + SnapshotsCommand.finalSnapshot(operation));
    }

    private static Path save(String certificate, Path file) throws IOException {
        byte[] bytes = certificate.getBytes(UTF_8);
        if (Files.exists(file)
                && (Files.size(file) != bytes.length || !Arrays.equals(Files.readAllBytes(file), bytes))) {
            throw new Failure(file + " holds something else. Remove it, or name a new file with --ca-file.");
        }
        return Files.write(file, bytes);
    }

    private String askName(String name, boolean force) throws IOException {
        if (!session.terminal().interactive()) {
            throw new Failure("Deleting " + name + " destroys its nodes and their disks. To go ahead, add --confirm "
                    + name + ".");
        }
        ClusterView cluster = session.api().send(Request.get("clusters", name), ClusterView.class);
        return session.terminal()
                .ask("This destroys " + Plural.of(cluster.nodes().size(), "node") + " and their disks."
                        + SnapshotsCommand.fateOfData(cluster, force) + " Type " + name + " to go ahead: ");
    }

    private static String describe(ClusterView cluster) {
        Table summary = new Table()
                .row("Cluster", cluster.name() + " (" + cluster.id() + ")")
                .row("State", cluster.state() + ", " + cluster.health())
                .row("Created", Text.time(cluster.createdAt()))
                .row(
                        "Backups",
                        cluster.spec().backup().schedule() + " "
                                + cluster.spec().backup().timeZone())
                .row("Last backup", cluster.lastBackupAt() == null ? "none" : Text.time(cluster.lastBackupAt()))
                .row("Data", cluster.dataLocation())
                .row("Cost", String.format(Locale.ROOT, "$%.2f an hour", cluster.hourlyCostUsd()))
                .row("Operation", cluster.operationId());
        ElasticText.add(cluster.elastic(), summary);
        if (cluster.spec().deletionProtection()) {
            summary.row("Deletion", "protected");
        }
        Table nodes = new Table("NODE", "GROUP", "TYPE", "ZONE", "ADDRESS", "HEALTH", "AGENT PID", "CHANGE");
        Table services = new Table("NODE", "SERVICE", "STATE", "PID", "ANSWER");
        for (NodeView node : cluster.nodes()) {
            nodes.row(
                    node.label(),
                    node.group(),
                    node.instanceType(),
                    node.zone(),
                    node.address(),
                    node.health(),
                    node.agentOutdated() ? node.agentPid() + " (outdated)" : node.agentPid(),
                    node.undergoing().isEmpty()
                            ? null
                            : Text.list(node.undergoing().stream()
                                    .map(Undergoing::words)
                                    .toList()));
            node.services()
                    .forEach(service -> services.row(
                            node.label(),
                            service.name() + (service.leader() ? " (leader)" : ""),
                            service.state(),
                            service.pid(),
                            service.crashLoop() == null ? service.detail() : service.crashLoop()));
        }
        return summary + unfinished(cluster.unfinished()) + "\n\n" + nodes + "\n\n" + services;
    }

    private static String unfinished(ClusterView.@Nullable Unfinished last) {
        return last == null
                ? ""
                : "\n\n" + last.outcome() + (last.state() == OperationState.FAILED ? " " + last.error() : "") + "\n"
                        + last.advice();
    }
}
