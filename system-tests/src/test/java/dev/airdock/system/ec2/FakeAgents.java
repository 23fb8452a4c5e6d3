package dev.airdock.system.ec2;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;
import software.amazon.awssdk.services.ec2.model.InstanceTypeInfo;

/** Gives each instance that has user data a fake agent, which is up while the instance runs. */
final class FakeAgents implements AutoCloseable {
    /** While it is false, new instances never call home. */
    volatile boolean booting = true;

    private final Map<String, FakeAgent> byInstance = new ConcurrentHashMap<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Account account;

    FakeAgents(Account account) {
        this.account = account;
        account.watch(this::follow);
    }

    FakeAgent on(String instanceId) {
        return byInstance.get(instanceId);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void follow(Account.Change change) {
        boolean running = change.state() == InstanceStateName.RUNNING;
        if (running && booting && !change.userData().isEmpty()) {
            byInstance.computeIfAbsent(change.id(), id -> boot(change)).powerOn();
        } else if (!running && byInstance.containsKey(change.id())) {
            on(change.id()).powerOff();
        }
    }

    private FakeAgent boot(Account.Change change) {
        InstanceTypeInfo type = account.ec2
                .describeInstanceTypes(request ->
                        request.instanceTypesWithStrings(change.instance().instanceTypeAsString()))
                .instanceTypes()
                .get(0);
        return new FakeAgent(
                change.userData(),
                type.vCpuInfo().defaultVCpus(),
                type.memoryInfo().sizeInMiB(),
                thread);
    }
}
