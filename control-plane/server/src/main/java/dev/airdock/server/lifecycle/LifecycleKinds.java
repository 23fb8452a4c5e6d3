package dev.airdock.server.lifecycle;

import dev.airdock.api.Role;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.data.DataBucket;
import dev.airdock.core.lifecycle.BringUpPlanner;
import dev.airdock.core.lifecycle.BringUpSnapshot;
import dev.airdock.core.lifecycle.Gate;
import dev.airdock.core.lifecycle.LifecycleStep;
import dev.airdock.core.lifecycle.ReleasePlanner;
import dev.airdock.core.lifecycle.ReplacePlanner;
import dev.airdock.core.lifecycle.TakeDownPlanner;
import dev.airdock.core.lifecycle.TakeDownSnapshot;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.snapshots.FinalSnapshot;
import dev.airdock.server.agents.Agents;
import dev.airdock.server.agents.Tasks;
import dev.airdock.server.backups.BackupSteps;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.clusters.Transition;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.operations.OperationKind;
import dev.airdock.server.restores.RestoreSteps;
import dev.airdock.server.snapshots.SnapshotSteps;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Joins each transition to its snapshot and its planner. */
@Configuration(proxyBeanMethods = false)
class LifecycleKinds {
    /** What a stop or a delete was asked with. It stays on the operation, beside who asked. */
    record TakeDown(boolean force) {}

    private final Clusters clusters;
    private final DataBucket dataBucket;
    private final Providers providers;
    private final Agents agents;
    private final Tasks tasks;
    private final BackupSteps backups;
    private final RestoreSteps restores;
    private final SnapshotSteps snapshots;
    private final LifecycleSteps steps;
    private final Gate gate;

    LifecycleKinds(
            Clusters clusters,
            DataBucket dataBucket,
            Providers providers,
            Agents agents,
            Tasks tasks,
            BackupSteps backups,
            RestoreSteps restores,
            SnapshotSteps snapshots,
            LifecycleSteps steps,
            Gate gate) {
        this.clusters = clusters;
        this.dataBucket = dataBucket;
        this.providers = providers;
        this.agents = agents;
        this.tasks = tasks;
        this.backups = backups;
        this.restores = restores;
        this.snapshots = snapshots;
        this.steps = steps;
        this.gate = gate;
    }

    /** No setting chooses another. The simulation gives its own, to show that its runs fail without this one. */
    @Bean
    static Gate gate() {
        return Gate.QUORUMS;
    }

    @Bean
    OperationKind<?, ?> createCluster() {
        return new Kind<>(Transition.CREATE, this::observeUp, this::bringUp);
    }

    @Bean
    OperationKind<?, ?> startCluster() {
        return new Kind<>(Transition.START, this::observeUp, this::bringUp);
    }

    @Bean
    OperationKind<?, ?> updateCluster() {
        return change(Transition.UPDATE);
    }

    @Bean
    OperationKind<?, ?> restartCluster() {
        return change(Transition.RESTART);
    }

    @Bean
    OperationKind<?, ?> upgradeCluster() {
        return change(Transition.UPGRADE);
    }

    /** A stopped cluster takes a change as it next starts, so there is nothing to do. */
    private OperationKind<?, ?> change(Transition transition) {
        return new Kind<>(
                transition,
                this::observeUp,
                (snapshot, now) -> snapshot.cluster().standing().phase() == Standing.Phase.STOPPED
                        ? new Decision<>(Next.done(), List.of())
                        : bringUp(snapshot, now));
    }

    @Bean
    OperationKind<?, ?> replaceNode() {
        return new Kind<>(
                Transition.REPLACE,
                this::observeReplacement,
                (snapshot, now) -> ReplacePlanner.next(snapshot, now, gate));
    }

    @Bean
    OperationKind<?, ?> stopCluster() {
        return new Kind<>(Transition.STOP, this::observeDown, TakeDownPlanner::stop);
    }

    @Bean
    OperationKind<?, ?> deleteCluster() {
        record Seen(TakeDownSnapshot down, @Nullable FinalSnapshot data) {}
        return new Kind<>(
                Transition.DELETE,
                (operation, cluster) ->
                        new Seen(observeDown(operation, cluster), snapshots.observeFinal(operation, cluster)),
                (seen, now) -> TakeDownPlanner.delete(seen.down(), seen.data(), now));
    }

    private Decision<LifecycleStep> bringUp(BringUpSnapshot snapshot, Instant now) {
        return BringUpPlanner.next(snapshot, now, gate);
    }

    private BringUpSnapshot observeUp(Operation operation, Cluster cluster) {
        return new BringUpSnapshot(
                cluster,
                clusters.secrets(cluster.id()),
                dataBucket,
                providers.machines(cluster),
                agents.states(operation),
                tasks.all(operation),
                restores.homecoming(operation, cluster),
                backups.observe(operation, cluster).orElse(null),
                operation.changedAt());
    }

    private TakeDownSnapshot observeDown(Operation operation, Cluster cluster) {

        return new TakeDownSnapshot(
                cluster,
                providers.machines(cluster),
                operation.request(TakeDown.class).force(),
                backups.observe(operation, cluster).orElse(null),
                operation.changedAt());
    }

    private ReplacePlanner.Snapshot observeReplacement(Operation operation, Cluster cluster) {
        return new ReplacePlanner.Snapshot(
                operation.request(ReplacePlanner.Request.class), observeUp(operation, cluster));
    }

    private ReleasePlanner.Snapshot observeRelease(Operation operation, Cluster cluster) {
        return new ReleasePlanner.Snapshot(
                cluster,
                providers.machines(cluster),
                agents.live(List.of(cluster.id())).keySet(),
                operation.changedAt());
    }

    /** Only a delete removes a cluster, and it supersedes all else, so an operation that finds none is that delete. */
    private final class Kind<N> implements OperationKind<Optional<N>, LifecycleStep> {
        private final Transition transition;
        private final BiFunction<Operation, Cluster, N> observer;
        private final BiFunction<N, Instant, Decision<LifecycleStep>> planner;

        Kind(
                Transition transition,
                BiFunction<Operation, Cluster, N> observer,
                BiFunction<N, Instant, Decision<LifecycleStep>> planner) {
            this.transition = transition;
            this.observer = observer;
            this.planner = planner;
        }

        @Override
        public String name() {
            return transition.kind();
        }

        @Override
        public Role role() {
            return Role.OPERATOR;
        }

        @Override
        public boolean isCancellable() {
            return transition != Transition.DELETE;
        }

        /** A cluster that has served keeps its machines, whatever fails. */
        @Override
        public Optional<OperationKind<?, ?>> undoing(Operation operation) {
            boolean bringsUp = transition == Transition.CREATE || transition == Transition.START;
            return clusters.find(operation.clusterId())
                    .filter(cluster -> bringsUp && !cluster.standing().hasServed())
                    .map(cluster -> new Kind<>(transition, LifecycleKinds.this::observeRelease, ReleasePlanner::next));
        }

        @Override
        public Optional<N> observe(Operation operation) {
            return clusters.find(operation.clusterId()).map(cluster -> observer.apply(operation, cluster));
        }

        @Override
        public Decision<LifecycleStep> next(Optional<N> snapshot, Instant now) {
            return snapshot.map(present -> planner.apply(present, now)).orElse(new Decision<>(Next.done(), List.of()));
        }

        @Override
        public void perform(LifecycleStep step, Operation operation, Lease lease) {
            work(List.of(step), operation, lease).forEach(Runnable::run);
        }

        @Override
        public List<Runnable> work(List<LifecycleStep> due, Operation operation, Lease lease) {
            return steps.work(due, operation, lease);
        }
    }
}
