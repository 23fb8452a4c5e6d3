package dev.airdock.server.notices;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.airdock.api.ChannelKind;
import dev.airdock.api.ChannelRequest;
import dev.airdock.api.ChannelTrial;
import dev.airdock.api.ChannelView;
import dev.airdock.api.DeliveryView;
import dev.airdock.api.Page;
import dev.airdock.api.Role;
import dev.airdock.api.Severity;
import dev.airdock.core.spec.HostLabel;
import dev.airdock.core.spec.Span;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.access.Rights;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Where alerts and advice go. Nothing here gives back a URL or a password. */
@Service
public class Channels {
    static final int MOST = 100;

    private static final Duration FAILING_AFTER = Duration.ofMinutes(2);
    private static final Duration LONGEST_PACE = Duration.ofHours(1);

    private final ChannelRows rows;
    private final Notices notices;
    private final DeliveryQueue queue;
    private final Carriers carriers;
    private final Audit audit;
    private final Signals signals;
    private final TransactionTemplate transaction;

    Channels(
            ChannelRows rows,
            Notices notices,
            DeliveryQueue queue,
            Carriers carriers,
            Audit audit,
            Signals signals,
            TransactionTemplate transaction) {
        this.rows = rows;
        this.notices = notices;
        this.queue = queue;
        this.carriers = carriers;
        this.audit = audit;
        this.signals = signals;
        this.transaction = transaction;
    }

    public Page<ChannelView> list(Actor actor) {
        audit.read(actor, Role.ADMIN, "see channels", null);
        return new Page<>(rows.views(), null);
    }

    /** Those that have taken nothing in two minutes of trying. Only an admin is shown any. */
    public List<ChannelView> failing(Actor actor) {
        return actor.has(Role.ADMIN) ? rows.failingFor(FAILING_AFTER) : List.of();
    }

    public ChannelView get(Actor actor, String name) {
        audit.read(actor, Role.ADMIN, "see channels", null);
        return rows.view(plain(name), null).orElseThrow(this::unknown);
    }

    /** The latest, newest first. */
    public Page<DeliveryView> deliveries(Actor actor, String name) {
        audit.read(actor, Role.ADMIN, "see channels", null);
        return new Page<>(rows.deliveries(named(name).id()), null);
    }

    /** Adds or changes a channel, which then hears of all that is open and that it has not been told. */
    public ChannelView set(Actor actor, String typedName, ChannelRequest request, boolean mustBeNew) {
        String name = plain(typedName);
        audit.act(actor, Role.ADMIN, "set channels", null, detail(name) + " kind=" + request.kind());
        if (!HostLabel.isValid(name)) {
            throw Refusal.invalid(
                    "name", null, "No channel can have it.", "Use up to 63 letters, digits and inner hyphens.");
        }
        return requireNonNull(transaction.execute(status -> {
            rows.lock();
            Optional<ChannelRows.Stored> old = rows.find(name);
            if (old.isPresent() && mustBeNew) {
                throw Refusal.invalid("name", name, "There is a channel of that name.", "Change it, or choose another.")
                        .as(HttpStatus.PRECONDITION_FAILED);
            }
            if (old.isEmpty() && rows.names().size() >= MOST) {
                throw Refusal.conflict("There are " + MOST + " channels, which is the most. Remove one first.");
            }
            Target before = old.map(ChannelRows.Stored::target).orElse(null);
            Target target = Targets.checked(request, before);
            UUID id = old.map(ChannelRows.Stored::id).orElseGet(UUID::randomUUID);
            rows.put(name, new ChannelRows.Stored(id, target), interest(request), actor.name());
            notices.catchUp(id);
            resume(id);
            announce();
            boolean made = request.signingSecret() == null && !(before instanceof Target.Webhook);
            return rows.view(
                            name,
                            made && target instanceof Target.Webhook webhook
                                    ? webhook.signingSecret().reveal()
                                    : null)
                    .orElseThrow();
        }));
    }

    /** What it has yet to be sent goes with it. */
    public void remove(Actor actor, String name) {
        audit.act(actor, Role.ADMIN, "remove channels", null, detail(plain(name)));
        rows.delete(named(name).id());
        announce();
    }

    /** Sends a test now, past the outbox. If that arrives, whatever waits is tried at once. */
    public ChannelTrial test(Actor actor, String name) {
        audit.act(actor, Role.ADMIN, "test channels", null, detail(plain(name)));
        ChannelRows.Stored channel = named(name);
        Answer answer = carriers.test(channel.target(), plain(name), actor.name());
        queue.note(channel.id(), answer);
        if (answer.taken()) {
            resume(channel.id());
        }
        announce();
        return new ChannelTrial(!answer.troubled(), answer.words());
    }

    private void resume(UUID id) {
        queue.hurry(id);
        signals.send(Topic.NOTICE_DUE, Signals.ANY);
    }

    /** An id that is no cluster's has every open page look again. */
    private void announce() {
        signals.send(Topic.CLUSTER_CHANGED, Signals.ANY);
    }

    private ChannelRows.Stored named(String name) {
        return rows.find(plain(name)).orElseThrow(this::unknown);
    }

    private Refusal unknown() {
        List<String> names = rows.names();
        return Refusal.notFound("There is no channel of that name. There are "
                + (names.isEmpty() ? "none" : "these: " + String.join(", ", names)) + ".");
    }

    private static ChannelRows.Interest interest(ChannelRequest request) {
        List<String> clusters = request.clusters() == null
                ? null
                : request.clusters().stream().map(Channels::plain).toList();
        return new ChannelRows.Interest(
                Rights.checked(Role.VIEWER, clusters).sortedClusters(),
                requireNonNullElse(request.leastSeverity(), Severity.ADVICE),
                request.kind() == ChannelKind.WEBHOOK ? Duration.ZERO : pace(requireNonNullElse(request.pace(), "1m")));
    }

    private static Duration pace(String text) {
        try {
            Duration pace = Span.parse(text.strip()).duration();
            if (pace.compareTo(LONGEST_PACE) <= 0) {
                return pace;
            }
        } catch (IllegalArgumentException noSpan) {
            // Refused below, in the same words as one that is too long.
        }
        throw Refusal.invalid(
                "pace", Texts.line(text, 50), "It is no time from a second to an hour.", "Give one such as 30s or 5m.");
    }

    private static String plain(@Nullable String name) {
        return requireNonNullElse(name, "").strip().toLowerCase(Locale.ROOT);
    }

    /** What is no name may be a URL in the wrong place. */
    private static String detail(String name) {
        return "channel=" + (HostLabel.isValid(name) ? name : "(refused)");
    }
}
