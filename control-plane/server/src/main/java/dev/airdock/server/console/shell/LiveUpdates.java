package dev.airdock.server.console.shell;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.api.Role;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Grants;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.http.OpenRequests;
import dev.airdock.server.signals.Daemons;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/**
 * Tells browsers which clusters have changed, and nothing more: a page then fetches itself again, past the usual checks.
 * A stream holds no thread, and any replica hears of every change.
 */
@Controller
class LiveUpdates extends OpenRequests {
    /** Stands for any cluster, and for what belongs to none. */
    private static final String ANYTHING = "*";

    /** Signals within this time become one event. */
    private static final Duration GATHERING = Duration.ofMillis(100);

    /** Each new stream refreshes its pages, which catches what only time changes. No balancer finds one idle. */
    private static final Duration LIFE = Duration.ofSeconds(30);

    private final Clusters clusters;
    private final Grants grants;
    private final Map<SseEmitter, Actor> streams = new ConcurrentHashMap<>();
    private final Set<UUID> changed = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService sender = Executors.newSingleThreadScheduledExecutor(Daemons.named("live"));

    LiveUpdates(Clusters clusters, Grants grants, Signals signals) {
        this.grants = grants;
        this.clusters = clusters;
        signals.subscribe(Topic.CLUSTER_CHANGED, id -> {
            if (!streams.isEmpty() && changed.add(requireNonNullElse(id, Signals.ANY))) {
                later(this::announce, GATHERING);
            }
        });
    }

    @GetMapping("/live")
    SseEmitter listen(@AuthenticationPrincipal Actor actor) {
        SseEmitter stream = new SseEmitter();
        streams.put(stream, actor);
        Grants.Watch access = grants.watch(actor, () -> end(stream));
        stream.onCompletion(() -> {
            streams.remove(stream);
            access.close();
        });
        send(stream, ANYTHING);
        later(() -> end(stream), isRunning() ? LIFE : Duration.ZERO);
        return stream;
    }

    @Override
    protected void endAll() {
        streams.keySet().forEach(this::end);
    }

    private void announce() {
        Set<UUID> ids = Set.copyOf(changed);
        if (!changed.removeAll(ids)) {
            return;
        }
        List<String> names = clusters.names(ids);
        streams.forEach((stream, actor) -> {
            names.stream().filter(name -> actor.may(Role.VIEWER, name)).forEach(name -> send(stream, name));
            if (names.size() < ids.size()) {
                send(stream, ANYTHING);
            }
        });
    }

    private void send(SseEmitter stream, String subject) {
        try {
            stream.send(SseEmitter.event().reconnectTime(500).data(subject));
        } catch (IOException | IllegalStateException gone) {
            streams.remove(stream);
        }
    }

    private void end(SseEmitter stream) {
        if (streams.remove(stream) != null) {
            stream.complete();
        }
    }

    private void later(Runnable work, Duration delay) {
        var unused = sender.schedule(work, delay.toMillis(), TimeUnit.MILLISECONDS);
    }
}
