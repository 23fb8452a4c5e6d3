package dev.airdock.core.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.core.engines.Assignments;
import dev.airdock.core.engines.Basis;
import dev.airdock.core.engines.Deployment;
import dev.airdock.core.engines.Member;
import dev.airdock.core.machines.Machine;
import dev.airdock.core.operations.Next;
import dev.airdock.core.sizing.ClusterPlan;
import dev.airdock.core.sizing.NodePlan;
import dev.airdock.core.sizing.Sizing;
import dev.airdock.protocol.Assignment;
import dev.airdock.protocol.NodeReport;
import dev.airdock.protocol.NodeSetup;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceReport;
import dev.airdock.protocol.ServiceSpec;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out what each node is told to run. A service whose {@link Basis} has changed keeps its old orders, whole, until
 * its node's turn, so a change that breaks one node cannot reach another through a crash.
 */
final class Assigner {
    private final BringUpSnapshot snapshot;
    private final Cluster cluster;
    private final Ring ring;
    private final Quorums quorums;
    private final Deployment deployment;
    private final Basis basis;
    private final Map<String, NodePlan> plans = new HashMap<>();
    private final Map<List<?>, List<String>> changes = new HashMap<>();

    Assigner(BringUpSnapshot snapshot) {
        this.snapshot = snapshot;
        this.cluster = snapshot.cluster();
        this.ring = new Ring(snapshot);
        this.quorums = new Quorums(snapshot);
        this.deployment = Deployment.of(
                cluster, snapshot.secrets(), snapshot.dataBucket().locationOf(cluster.name(), cluster.id()));
        ClusterPlan plan = deployment.plan();
        plan.nodes().forEach(size -> plans.put(size.placement().name(), size));
        this.basis = new Basis(cluster, plan);
    }

    Deployment deployment() {
        return deployment;
    }

    /** Takes away the services that are no longer a node's. The gate was passed when that was recorded. */
    Optional<Next<LifecycleStep>> withdraw() {
        return Steps.of(cluster.nodes().stream()
                .filter(node -> !services(node).containsAll(assigned(node)))
                .map(node -> keepOnly(node, services(node))));
    }

    /** A service that is still ending where it was withdrawn. Its heir must not run beside it. */
    Optional<String> lingering() {
        return cluster.nodes().stream()
                .flatMap(node -> Stream.ofNullable(snapshot.agent(node).report())
                        .flatMap(report -> report.services().stream())
                        .filter(report -> snapshot.agent(node).assignment() != null
                                && !assigned(node).contains(report.service()))
                        .map(report -> report.service() + " to stop on " + node.name()))
                .findFirst();
    }

    /** All that stops nothing which works, on all nodes at once: new services, mending, and what applies at a next start. */
    Optional<Next<LifecycleStep>> update(Predicate<Node> resting, Predicate<Node> triesAfresh) {
        return Steps.of(cluster.nodes().stream()
                .filter(node -> snapshot.agent(node).inReach()
                        && !resting.test(node)
                        && !services(node).isEmpty())
                .flatMap(node -> {
                    LifecycleStep.Assign next = render(node, services(node), mendable(node));
                    Assignment present = snapshot.agent(node).assignment();
                    boolean same = present != null
                            && present.services().equals(next.services())
                            && present.setup().equals(next.setup());
                    return same && !triesAfresh.test(node) ? Stream.empty() : Stream.of(next);
                }));
    }

    /** The services that have to be restarted on that node. One that is to go restarts only what someone asks for. */
    Set<Service> stale(Node node) {
        Set<Service> stale = EnumSet.noneOf(Service.class);
        for (Service service : assigned(node)) {
            List<String> reasons = changes(node, service);
            if (isInPlan(node) ? !reasons.isEmpty() : reasons.contains(Basis.ASKED)) {
                stale.add(service);
            }
        }
        return stale;
    }

    /** None for a service that has been handed over, and is only yet to be withdrawn. */
    List<String> changes(Node node, Service service) {
        return changes.computeIfAbsent(
                List.of(node.id(), service),
                unknown -> snapshot.agent(node)
                        .assigned(service)
                        .filter(spec -> node.placement().runs(service))
                        .map(spec ->
                                Basis.changes(spec.basis(), basis.of(node, size(node), service, cluster.runtimes())))
                        .orElse(List.of()));
    }

    LifecycleStep restart(Node node, Set<Service> services) {
        return render(node, services(node), services);
    }

    /** Starts a joiner's Cassandra. */
    LifecycleStep admit(Node node) {
        Set<Service> services = services(node);
        services.add(Service.CASSANDRA);
        return render(node, services, Set.of());
    }

    LifecycleStep stopAll(Node node) {
        return keepOnly(node, Set.of());
    }

    Set<Service> assigned(Node node) {
        Set<Service> assigned = EnumSet.noneOf(Service.class);
        snapshot.agent(node).assigned().forEach(spec -> assigned.add(spec.service()));
        return assigned;
    }

    /** Those that it should run now. */
    private Set<Service> services(Node node) {
        Set<Service> services = EnumSet.noneOf(Service.class);
        node.placement().services().stream().filter(node::holds).forEach(services::add);
        if (services.contains(Service.ZEPPELIN) && cluster.awaitsNotes()) {
            services.remove(Service.ZEPPELIN);
        }
        if (!ring.isAdmitted(node) || hasFailedToJoin(node)) {
            services.remove(Service.CASSANDRA);
        }
        return services;
    }

    /** Its agent would try again at any moment, so it goes back to waiting for its turn. */
    private boolean hasFailedToJoin(Node node) {
        AgentState agent = snapshot.agent(node);
        boolean isWanted = node.stays() || node.tenure().replaces() != null;
        return node.is(Tenure.Stage.JOINING)
                && !(isWanted && agent.assignedByThisOperation())
                && agent.service(Service.CASSANDRA).map(ServiceReport::failure).isPresent()
                && ring.isOutside(node);
    }

    /** The services that are down, and so lose nothing by taking their new orders out of turn. */
    private Set<Service> mendable(Node node) {
        Set<Service> mendable = assigned(node);
        mendable.removeIf(service -> changes(node, service).isEmpty() || !quorums.isDown(node, service));
        if (node.is(Tenure.Stage.LEAVING)) {
            // Its services end as it leaves. Only a Cassandra that cannot start keeps it from leaving.
            mendable.removeIf(service -> service != Service.CASSANDRA
                    || snapshot.agent(node)
                            .service(service)
                            .map(ServiceReport::failure)
                            .isEmpty());
        }
        return mendable;
    }

    private LifecycleStep.Assign render(Node node, Set<Service> services, Set<Service> restarted) {
        AgentState agent = snapshot.agent(node);
        Set<Service> kept = isInPlan(node) ? stale(node) : assigned(node);
        kept.removeAll(restarted);
        List<RuntimeRef> runtimes = runtimes(node, kept);
        Member member = member(node);
        List<ServiceSpec> specs = new ArrayList<>();
        for (Service service : services) {
            Optional<ServiceSpec> present = agent.assigned(service);
            if (kept.contains(service)) {
                specs.add(present.orElseThrow());
                continue;
            }
            ServiceSpec fresh = Assignments.spec(deployment, member, service);
            Map<String, String> wanted = basis.of(node, member.plan(), service, runtimes);
            specs.add(present.filter(
                            running -> Basis.changes(running.basis(), wanted).isEmpty())
                    .map(running -> fresh.asStart(running.restartNumber(), running.basis()))
                    .orElseGet(() -> fresh.asStart(nextRestartNumber(agent), wanted)));
        }
        NodeSetup setup = new NodeSetup(
                cluster.spec().bootstrap().stream().map(Secret::new).toList(), cluster.isSpot(node));
        return new LifecycleStep.Assign(node.id(), usedBy(specs, runtimes), List.copyOf(specs), setup);
    }

    private LifecycleStep keepOnly(Node node, Set<Service> services) {
        Assignment present = requireNonNull(snapshot.agent(node).assignment());
        List<ServiceSpec> specs = present.services().stream()
                .filter(spec -> services.contains(spec.service()))
                .toList();
        return new LifecycleStep.Assign(node.id(), usedBy(specs, present.runtimes()), specs, present.setup());
    }

    /** A node has one runtime of each name, so it keeps the old one for as long as a service waits on it. */
    private List<RuntimeRef> runtimes(Node node, Set<Service> kept) {
        Map<String, RuntimeRef> byName = new LinkedHashMap<>();
        cluster.runtimes().forEach(runtime -> byName.put(runtime.name(), runtime));
        Assignment present = snapshot.agent(node).assignment();
        if (present != null) {
            List<ServiceSpec> waiting = present.services().stream()
                    .filter(spec -> kept.contains(spec.service()))
                    .toList();
            usedBy(waiting, present.runtimes()).forEach(runtime -> byName.put(runtime.name(), runtime));
        }
        return List.copyOf(byName.values());
    }

    private Member member(Node node) {
        NodeReport.Host host = requireNonNull(snapshot.agent(node).report()).host();
        Machine machine = snapshot.machines().get(node.id());
        return Member.of(node, size(node), host, requireNonNull(machine).jmxPort());
    }

    private boolean isInPlan(Node node) {
        return node.stays() && node.instanceType().equals(cluster.groupOf(node).instanceType());
    }

    private NodePlan size(Node node) {
        return isInPlan(node)
                ? requireNonNull(plans.get(node.name()))
                : Sizing.alone(
                        cluster.spec(),
                        node.madeAs(),
                        node.placement(),
                        cluster.site().typeOf(node),
                        requireNonNull(node.found()).memoryMiB());
    }

    /** Above that of any process that the node has ever started, since each number came with a generation. */
    private static int nextRestartNumber(AgentState agent) {
        long assigned = agent.assignment() == null ? 0 : agent.assignment().generation();
        return (int) Math.max(assigned, requireNonNull(agent.report()).generation()) + 1;
    }

    private static List<RuntimeRef> usedBy(List<ServiceSpec> services, List<RuntimeRef> runtimes) {
        return runtimes.stream()
                .filter(runtime ->
                        services.stream().anyMatch(service -> service.runtimes().contains(runtime.name())))
                .toList();
    }
}
