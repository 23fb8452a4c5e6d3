package dev.airdock.server.lifecycle;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.lifecycle.LifecycleStep;
import dev.airdock.core.machines.MachineProvider;
import dev.airdock.core.machines.MachineRequest;
import dev.airdock.core.restores.Wish;
import dev.airdock.server.agents.Agents;
import dev.airdock.server.agents.Tasks;
import dev.airdock.server.backups.BackupSteps;
import dev.airdock.server.clusters.ClusterChanges;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.restores.RestoreSteps;
import dev.airdock.server.runtimes.RuntimeChoice;
import dev.airdock.server.schedules.Schedules;
import dev.airdock.server.snapshots.SnapshotSteps;
import dev.airdock.store.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Carries out lifecycle steps. Intent is in the database before a provider is called, and never in its transaction. */
@Component
class LifecycleSteps {
    /** Few enough that the operation's row is not locked for long. */
    private static final int WRITES_AT_ONCE = 50;

    private final Clusters clusters;
    private final ClusterChanges changes;
    private final Providers providers;
    private final CloudSteps cloud;
    private final RuntimeChoice runtimes;
    private final Agents agents;
    private final Tasks tasks;
    private final BackupSteps backups;
    private final RestoreSteps restores;
    private final SnapshotSteps snapshots;
    private final Schedules schedules;

    LifecycleSteps(
            Clusters clusters,
            ClusterChanges changes,
            Providers providers,
            CloudSteps cloud,
            RuntimeChoice runtimes,
            Agents agents,
            Tasks tasks,
            BackupSteps backups,
            RestoreSteps restores,
            SnapshotSteps snapshots,
            Schedules schedules) {
        this.clusters = clusters;
        this.changes = changes;
        this.providers = providers;
        this.cloud = cloud;
        this.runtimes = runtimes;
        this.agents = agents;
        this.tasks = tasks;
        this.backups = backups;
        this.restores = restores;
        this.snapshots = snapshots;
        this.schedules = schedules;
    }

    /** The cluster is read once for all, and what is written for each of its nodes shares transactions. */
    List<Runnable> work(List<LifecycleStep> steps, Operation operation, Lease lease) {
        Supplier<Cluster> stored = Suppliers.memoize(() -> cluster(operation));
        Supplier<Consumer<UUID>> launcher = Suppliers.memoize(() -> cloud.launcher(stored.get(), lease));
        List<Runnable> work = new ArrayList<>();
        List<LifecycleStep.RecordFound> found = new ArrayList<>();
        List<LifecycleStep.Assign> assigned = new ArrayList<>();
        for (LifecycleStep step : steps) {
            if (step instanceof LifecycleStep.RecordFound one) {
                found.add(one);
            } else if (step instanceof LifecycleStep.Assign one) {
                assigned.add(one);
            } else if (step instanceof LifecycleStep.Launch one) {
                work.add(() -> launcher.get().accept(one.nodeId()));
            } else {
                work.add(() -> perform(step, stored, operation, lease));
            }
        }
        for (List<LifecycleStep.Assign> some : Lists.partition(assigned, WRITES_AT_ONCE)) {
            work.add(() -> lease.write(() -> agents.assign(operation.id(), some)));
        }
        for (List<LifecycleStep.RecordFound> some : Lists.partition(found, WRITES_AT_ONCE)) {
            work.add(() -> lease.write(() -> record(some, operation)));
        }
        return work;
    }

    private void perform(LifecycleStep step, Supplier<Cluster> stored, Operation operation, Lease lease) {
        if (step instanceof LifecycleStep.PowerOn on) {
            powerOn(stored.get(), on, lease);
        } else if (step instanceof LifecycleStep.PowerOff off) {
            Cluster cluster = stored.get();
            providers.of(cluster.spec()).powerOff(cluster, off.nodeId());
        } else if (step instanceof LifecycleStep.Resize resize) {
            Cluster cluster = stored.get();
            providers.of(cluster.spec()).resize(cluster, resize.nodeId(), resize.type());
        } else if (step instanceof LifecycleStep.GrowDisk grow) {
            Cluster cluster = stored.get();
            providers.of(cluster.spec()).growDisk(cluster, grow.nodeId(), grow.disk());
            lease.write(() -> tasks.giveEach(operation, grow.nodeId(), grow.task()));
        } else if (step instanceof LifecycleStep.Destroy destroy) {
            Cluster cluster = stored.get();
            providers.of(cluster.spec()).destroy(cluster, destroy.nodeId());
        } else if (step instanceof LifecycleStep.MakeFirewall) {
            cloud.makeFirewall(stored.get(), lease);
        } else if (step instanceof LifecycleStep.SetRules) {
            cloud.setRules(stored.get(), lease);
        } else if (step instanceof LifecycleStep.Abandon abandon) {
            cloud.abandon(stored.get(), abandon, operation, lease);
        } else if (step instanceof LifecycleStep.ClearSite) {
            cloud.clear(stored.get(), lease);
        } else if (step instanceof LifecycleStep.PinRuntimes) {
            runtimes.installMissing(stored.get().spec().provider(), operation, lease);
            lease.write(() -> changes.pinRuntimes(operation.clusterId()));
        } else if (step instanceof LifecycleStep.SaveData save) {
            snapshots.performFinal(save.step(), operation, stored.get(), lease, save.force());
        } else if (step instanceof LifecycleStep.BackUp backUp) {
            backups.perform(backUp.step(), operation, lease, Reason.FINAL);
        } else {
            lease.write(() -> write(step, operation));
        }
    }

    private void write(LifecycleStep step, Operation operation) {
        if (step instanceof LifecycleStep.Together together) {
            together.writes().forEach(part -> write(part, operation));
        } else if (step instanceof LifecycleStep.RecordNodes record) {
            record.nodes().forEach(changes::record);
        } else if (step instanceof LifecycleStep.AddNodes add) {
            changes.add(operation.clusterId(), add.nodes());
        } else if (step instanceof LifecycleStep.Retire retire) {
            changes.retire(retire.nodeId());
        } else if (step instanceof LifecycleStep.ForgetTask forget) {
            tasks.forget(operation, forget.nodeId(), forget.type());
        } else if (step instanceof LifecycleStep.RecordFound found) {
            record(List.of(found), operation);
        } else if (step instanceof LifecycleStep.Assign assign) {
            agents.assign(operation.id(), List.of(assign));
        } else if (step instanceof LifecycleStep.GiveTask give) {
            tasks.giveEach(operation, give.nodeId(), give.task());
        } else if (step instanceof LifecycleStep.RestoreNotes restore) {
            restores.give(operation, Wish.everything(restore.backupId(), restore.nodeId()));
        } else if (step instanceof LifecycleStep.RecordStanding record) {
            changes.setStanding(operation.clusterId(), record.standing());
        } else if (step instanceof LifecycleStep.Replace replace) {
            changes.replace(replace.successors());
        } else if (step instanceof LifecycleStep.ForgetNode forget) {
            changes.forgetNode(operation.clusterId(), forget.nodeId());
        } else if (step instanceof LifecycleStep.ForgetCluster) {
            schedules.disarm(operation.clusterId());
            changes.forget(operation.clusterId());
        } else {
            throw new IllegalArgumentException("No way to perform " + step);
        }
    }

    private void record(List<LifecycleStep.RecordFound> steps, Operation operation) {
        changes.setFound(
                operation.clusterId(),
                steps.stream()
                        .collect(
                                Collectors.toMap(LifecycleStep.RecordFound::nodeId, LifecycleStep.RecordFound::found)));
    }

    private void powerOn(Cluster cluster, LifecycleStep.PowerOn step, Lease lease) {
        List<UUID> nodeIds = List.of(step.nodeId());
        if (cluster.inCloud()) {
            cloud.ask(cluster, nodeIds, lease);
        } else {
            lease.write(() -> agents.expect(cluster.id(), nodeIds));
        }
        MachineRequest.Enrolment enrolment =
                requireNonNull(agents.enrolments(nodeIds).get(step.nodeId()));
        MachineProvider provider = providers.of(cluster.spec());
        provider.powerOn(cluster, new MachineRequest(step.nodeId(), step.type(), enrolment));
        // This replica may have stood still, while another finished the operation and later removed the node.
        if (!cluster.inCloud() && isForgotten(cluster.id(), step.nodeId())) {
            provider.destroy(cluster, step.nodeId());
        }
    }

    private boolean isForgotten(UUID clusterId, UUID nodeId) {
        return clusters.find(clusterId).stream()
                .flatMap(cluster -> cluster.allNodes().stream())
                .noneMatch(node -> node.id().equals(nodeId));
    }

    private Cluster cluster(Operation operation) {
        return clusters.find(operation.clusterId()).orElseThrow();
    }
}
