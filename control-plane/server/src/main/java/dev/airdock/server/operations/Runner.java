package dev.airdock.server.operations;

import dev.airdock.server.signals.Daemons;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Claims operations as they fall due, holds their leases while they are driven, and lets go. */
@Component
class Runner implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

    private final OperationQueue queue;
    private final Driver driver;
    private final RunnerSettings settings;
    private final Set<Claim> held = ConcurrentHashMap.newKeySet();
    private final Semaphore nudges = new Semaphore(0);
    private final ScheduledExecutorService keepers = Executors.newScheduledThreadPool(2, Daemons.named("runner"));
    private final ExecutorService drivers = Executors.newCachedThreadPool(Daemons.named("operation"));
    private volatile boolean running;

    Runner(OperationQueue queue, Driver driver, RunnerSettings settings, Signals signals) {
        this.queue = queue;
        this.driver = driver;
        this.settings = settings;
        signals.subscribe(Topic.OPERATION_DUE, any -> nudges.release());
    }

    @Override
    public void start() {
        running = true;
        long renewal = settings.lease().toMillis() / 5;
        var unused = keepers.scheduleWithFixedDelay(this::renewLeases, renewal, renewal, TimeUnit.MILLISECONDS);
        keepers.execute(this::dispatch);
    }

    /** What is held stays held until its lease runs out, since a step may still be under way. */
    @Override
    public void stop() {
        running = false;
        keepers.shutdownNow();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private void dispatch() {
        try {
            while (running) {
                claimDue();
                var unused = nudges.tryAcquire(500, TimeUnit.MILLISECONDS);
                nudges.drainPermits();
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private void claimDue() {
        try {
            for (Claim claim : queue.claim(settings.concurrency() - held.size())) {
                held.add(claim);
                drivers.execute(() -> work(claim));
            }
        } catch (RuntimeException e) {
            LOG.warn("Could not claim operations: {}", e.toString());
        }
    }

    private void work(Claim claim) {
        try {
            queue.release(claim, driveUnlessLost(claim));
        } catch (RuntimeException e) {
            LOG.warn("Left operation {} to be claimed again when its lease ends: {}", claim.id(), e.toString());
        } finally {
            held.remove(claim);
            nudges.release();
        }
    }

    private Duration driveUnlessLost(Claim claim) {
        try {
            return driver.drive(claim);
        } catch (LeaseLostException lost) {
            LOG.info("{}", lost.getMessage());
            return Duration.ZERO;
        }
    }

    private void renewLeases() {
        try {
            held.forEach(queue::renew);
        } catch (RuntimeException e) {
            LOG.warn("Could not renew leases: {}", e.toString());
        }
    }
}
