package dev.airdock.agent.link;

import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.ObjectAccess;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.ToAgent;
import dev.airdock.protocol.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Asks the control plane for presigned URLs. */
public final class Grants {
    private final Map<UUID, Pending> pending = new ConcurrentHashMap<>();
    private final Runnable changed;

    private record Pending(FromAgent.UrlRequest request, BlockingQueue<ToAgent.UrlGrant> answer) {}

    public Grants(Runnable changed) {
        this.changed = changed;
    }

    /** Waits for as long as the control plane is away, and is empty if it refuses. */
    public Optional<Secret> await(ObjectAccess access) throws InterruptedException {
        ToAgent.UrlGrant grant = null;
        while (grant == null) {
            UUID id = UUID.randomUUID();
            Pending asked = new Pending(new FromAgent.UrlRequest(id, access), new LinkedBlockingQueue<>());
            pending.put(id, asked);
            changed.run();
            try {
                grant = asked.answer().poll(Wire.SILENCE_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
            } finally {
                pending.remove(id);
            }
        }
        return Optional.ofNullable(grant.url());
    }

    public List<FromAgent.UrlRequest> unanswered() {
        return pending.values().stream().map(Pending::request).toList();
    }

    public void receive(ToAgent.UrlGrant grant) {
        Pending asked = pending.get(grant.requestId());
        if (asked != null) {
            asked.answer().add(grant);
        }
    }
}
