package dev.airdock.server.notices;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.airdock.server.signals.Daemons;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Empties the outbox. Each channel that has something to send gets a thread, so none waits for another. */
@Component
class Courier implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);

    private final DeliveryQueue queue;
    private final Carriers carriers;
    private final Signals signals;
    private final ExecutorService senders = Executors.newCachedThreadPool(Daemons.named("notices"));

    /** One look that is yet to begin serves any number of signals. */
    private final ExecutorService looks = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(1),
            Daemons.named("notices-look"),
            new ThreadPoolExecutor.DiscardPolicy());

    private volatile boolean running;

    Courier(DeliveryQueue queue, Carriers carriers, Signals signals) {
        this.queue = queue;
        this.carriers = carriers;
        this.signals = signals;
        signals.subscribe(Topic.NOTICE_DUE, id -> wake());
    }

    /** The timer is for retries, paced messages and leases that have run out. */
    @Scheduled(fixedDelayString = "1s")
    void wake() {
        if (running) {
            looks.execute(logged(() -> queue.dueChannels().forEach(id -> senders.execute(logged(() -> serve(id))))));
        }
    }

    /** Links in a notice need the web server's port, so this starts last, and stops first. */
    @Override
    public void start() {
        running = true;
    }

    /** A message that is nearly through is let finish, so that it is not sent again. */
    @Override
    public void stop() {
        running = false;
        looks.shutdownNow();
        senders.shutdown();
        var unused = Uninterruptibles.awaitTerminationUninterruptibly(senders, Duration.ofSeconds(2));
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private void serve(UUID channelId) {
        boolean sent = false;
        while (running) {
            Optional<DeliveryQueue.Claim> claim = queue.claim(channelId);
            if (claim.isEmpty()) {
                break;
            }
            queue.settle(claim.get(), attempt(claim.get()));
            sent = true;
        }
        if (sent) {
            signals.send(Topic.CLUSTER_CHANGED, Signals.ANY);
        }
    }

    private Answer attempt(DeliveryQueue.Claim claim) {
        Answer answer = carriers.send(claim.target(), claim.deliveries());
        if (answer.troubled() && claim.failures() == 0) {
            LOG.warn("The channel {} has trouble. {}", claim.name(), answer.words());
        }
        return answer;
    }

    /** What was not settled is sent again when its lease runs out. */
    private Runnable logged(Runnable work) {
        return () -> {
            try {
                work.run();
            } catch (RuntimeException e) {
                if (running) {
                    LOG.warn("Could not deliver notices, and will try again: {}", e.toString());
                }
            }
        };
    }
}
