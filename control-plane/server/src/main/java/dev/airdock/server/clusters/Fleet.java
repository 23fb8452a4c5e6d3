package dev.airdock.server.clusters;

import com.google.common.collect.Streams;
import dev.airdock.api.ClusterState;
import dev.airdock.api.ClusterView;
import dev.airdock.api.ClusterView.NodeView;
import dev.airdock.api.ElasticView;
import dev.airdock.api.OperationView;
import dev.airdock.api.Page;
import dev.airdock.api.PlanView;
import dev.airdock.api.Role;
import dev.airdock.core.clusters.Bill;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.data.DataBucket;
import dev.airdock.core.lifecycle.ChangePreview;
import dev.airdock.core.sizing.Cost;
import dev.airdock.core.spec.InvalidSpecException;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.agents.Agents;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.operations.Operations;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Clusters as people see them. State and health are derived on each read, and never stored. */
@Component
@Transactional(readOnly = true, isolation = org.springframework.transaction.annotation.Isolation.REPEATABLE_READ)
public class Fleet {
    /** A cluster, with the revision that {@code If-Match} names. */
    public record Revision(ClusterView view, String etag) {}

    /** A cluster as it is stored and as it is seen. Both list its nodes in the same order. */
    public record Seen(Cluster cluster, ClusterView view) {}

    /** A page of clusters ends once it has this many, since their nodes are most of its size. */
    private static final int NODES_TO_A_PAGE = 500;

    private final Audit audit;
    private final Clusters clusters;
    private final Operations operations;
    private final Agents agents;
    private final LastBackups backups;
    private final ElasticViews elastic;
    private final DataBucket data;

    Fleet(
            Audit audit,
            Clusters clusters,
            Operations operations,
            Agents agents,
            LastBackups backups,
            ElasticViews elastic,
            DataBucket data) {
        this.audit = audit;
        this.clusters = clusters;
        this.operations = operations;
        this.agents = agents;
        this.backups = backups;
        this.elastic = elastic;
        this.data = data;
    }

    /** The id is in it, so that a tag of a deleted cluster matches no namesake. */
    public static String etag(Cluster cluster) {
        return "\"" + cluster.id() + "." + cluster.revision() + "\"";
    }

    /** The named cluster, if it runs Zeppelin and can be asked for its notes now. */
    public Cluster withNotebooks(String name) {
        Cluster cluster = clusters.named(name);
        if (cluster.zeppelinNode().isEmpty()) {
            throw Refusal.conflict("The cluster '" + name + "' runs no Zeppelin, so it has no notes. "
                    + "Use a cluster with zeppelin among its services.");
        }
        ClusterState state = state(cluster, operations.running(List.of(cluster.operationId())));
        if (state != ClusterState.RUNNING && state != ClusterState.UPDATING) {
            String fix = state == ClusterState.STOPPED || state == ClusterState.FAILED
                    ? "Start it first."
                    : "Wait for its operation " + cluster.operationId() + ".";
            throw Refusal.conflict(
                    "The cluster '" + name + "' is " + state + ", so its notes are out of reach. " + fix);
        }
        if (cluster.awaitsNotes()) {
            throw Refusal.conflict("Zeppelin's node in '" + name
                    + "' is blank until its notes have been restored. Wait for its operation " + cluster.operationId()
                    + ".");
        }
        return cluster;
    }

    public Revision get(Actor actor, String name) {
        audit.read(actor, Role.VIEWER, "see clusters", name);
        Cluster cluster = clusters.named(name);
        return new Revision(
                views(actor, List.of(cluster), this::awaitingRestart).get(0), etag(cluster));
    }

    /** The budget that its processes are started with. */
    public PlanView plan(Actor actor, String name) {
        audit.read(actor, Role.VIEWER, "see clusters", name);
        return PlanView.of(clusters.named(name).plan());
    }

    /** Empty where the name has no cluster any more, though its backups and operations remain. */
    public Optional<ClusterView> find(Actor actor, String name) {
        audit.read(actor, Role.VIEWER, "see clusters", name);
        return views(actor, clusters.find(name).stream().toList(), cluster -> Set.of()).stream()
                .findFirst();
    }

    /** Those whose name holds the search, in any case. */
    public Page<ClusterView> list(Actor actor, String search, @Nullable String pageToken) {
        audit.read(actor, Role.VIEWER, "see clusters", null);
        String part = search.strip().toLowerCase(Locale.ROOT);
        return page(actor, part, pageToken, page -> views(actor, page, cluster -> Set.of()));
    }

    /** As {@link #list}, for a caller that also needs what is stored. */
    public Page<Seen> seen(Actor actor, @Nullable String pageToken) {
        audit.read(actor, Role.VIEWER, "see clusters", null);
        return page(
                actor,
                "",
                pageToken,
                page -> Streams.zip(page.stream(), views(actor, page, cluster -> Set.of()).stream(), Seen::new)
                        .toList());
    }

    /** Those of the names that exist, and that the actor may see. */
    public List<ClusterView> named(Actor actor, List<String> names) {
        audit.read(actor, Role.VIEWER, "see clusters", null);
        return views(
                actor, clusters.withNames(names.stream().filter(actor::sees).toList()), cluster -> Set.of());
    }

    private <V> Page<V> page(
            Actor actor, String search, @Nullable String pageToken, Function<List<Cluster>, List<V>> view) {
        List<Cluster> following = clusters.after(actor, Pages.after(pageToken, ""), search, Pages.LOOK_AHEAD);
        int size = 0;
        for (int nodes = 0; size < Math.min(following.size(), Pages.SIZE) && nodes < NODES_TO_A_PAGE; size++) {
            nodes += following.get(size).nodes().size();
        }
        return Pages.of(following, size, Cluster::name, view);
    }

    /** It opens every node's assignment, which is too much for a list, and needless for a cluster at rest. */
    private Set<String> awaitingRestart(Cluster cluster) {
        try {
            return ChangePreview.of(cluster, cluster, agents.states(cluster.id(), cluster.operationId()))
                    .restarts()
                    .stream()
                    .map(ChangePreview.Restart::node)
                    .collect(Collectors.toSet());
        } catch (InvalidSpecException tooSmall) {
            // The operation fails on the same, and says so. The cluster must still be seen.
            return Set.of();
        }
    }

    private List<ClusterView> views(Actor actor, List<Cluster> page, Function<Cluster, Set<String>> stale) {
        List<UUID> ids = page.stream().map(Cluster::id).toList();
        Map<UUID, Map<UUID, OperationView>> running = operations.runningOn(actor, ids);
        Map<UUID, Agents.Live> live = agents.live(ids);
        Map<UUID, Instant> backedUp = backups.of(ids);
        Map<UUID, ElasticView> elasticViews = elastic.of(page);
        Map<UUID, OperationView> unfinished =
                operations.unsuccessful(page.stream().map(Cluster::operationId).toList());
        return page.stream()
                .map(cluster -> view(
                        cluster,
                        running.getOrDefault(cluster.id(), Map.of()),
                        unfinished.get(cluster.operationId()),
                        stale,
                        live,
                        backedUp.get(cluster.id()),
                        elasticViews.get(cluster.id())))
                .toList();
    }

    private ClusterView view(
            Cluster cluster,
            Map<UUID, OperationView> running,
            @Nullable OperationView unfinished,
            Function<Cluster, Set<String>> stale,
            Map<UUID, Agents.Live> live,
            @Nullable Instant backedUp,
            @Nullable ElasticView elastic) {
        ClusterState state = state(cluster, running);
        boolean stopped = state == ClusterState.STOPPED;
        boolean updating = state == ClusterState.UPDATING;
        boolean changing = updating || (state == ClusterState.RUNNING && unfinished != null);
        Passage passage = new Passage(cluster, updating, changing ? stale.apply(cluster) : Set.of());
        List<NodeView> nodes = cluster.nodes().stream()
                .map(node -> HealthRules.node(node, live.get(node.id()), stopped, passage.of(node)))
                .toList();
        ClusterView.Activity activity = Optional.ofNullable(running.get(cluster.operationId()))
                .or(() -> running.values().stream().min(Comparator.comparing(OperationView::createdAt)))
                .map(operation -> new ClusterView.Activity(operation.id(), operation.kind(), operation.waitingFor()))
                .orElse(null);
        return new ClusterView(
                cluster.id(),
                cluster.name(),
                state,
                HealthRules.cluster(nodes, passage),
                cluster.spec(),
                data.locationOf(cluster.name(), cluster.id()).uri(),
                cluster.createdAt(),
                cluster.operationId(),
                activity,
                unfinished == null ? null : Advice.on(cluster, unfinished),
                Cost.shown(Bill.hourly(cluster).totalUsd()),
                backedUp,
                elastic,
                nodes);
    }

    private static ClusterState state(Cluster cluster, Map<UUID, OperationView> running) {
        OperationView operation = running.get(cluster.operationId());
        return operation == null
                ? atRest(cluster.standing().phase())
                : Transition.of(operation).state();
    }

    static ClusterState atRest(Standing.Phase phase) {
        return switch (phase) {
            case RUNNING -> ClusterState.RUNNING;
            case STOPPED -> ClusterState.STOPPED;
            case UNSETTLED -> ClusterState.FAILED;
        };
    }
}
