package dev.airdock.server.health;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.api.Page;
import dev.airdock.api.Role;
import dev.airdock.api.SilenceRequest;
import dev.airdock.api.SilenceView;
import dev.airdock.core.alerts.Kind;
import dev.airdock.core.spec.Span;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Holds alerts back from delivery for a time. What is still open afterwards is delivered by the next look. */
@Component
public class Silences {
    private static final Duration LONGEST = Duration.ofDays(30);
    private static final int MOST_CHARACTERS = 500;
    private static final int MOST = 2_000;

    private static final String STANDING = """
            select silence.id, alert_id as alert, name as cluster, kind, reason, created_by, until
            from silence left join cluster on cluster.id = cluster_id where until > now()
            """;

    /** An open alert's cluster; both are null if it has none, or that is deleted. */
    private record Owner(@Nullable UUID id, @Nullable String name) {}

    private final JdbcClient jdbc;
    private final Audit audit;
    private final Clusters clusters;
    private final Signals signals;

    Silences(JdbcClient jdbc, Audit audit, Clusters clusters, Signals signals) {
        this.jdbc = jdbc;
        this.audit = audit;
        this.clusters = clusters;
        this.signals = signals;
    }

    /** Those in force, newest first. One of a kind holds for every cluster, so everyone sees it. */
    public Page<SilenceView> list(Actor actor, @Nullable String cluster, @Nullable String pageToken) {
        audit.read(actor, Role.VIEWER, "see alerts", cluster);
        List<SilenceView> found = List.copyOf(jdbc.sql(STANDING + """
                        and silence.id < :before and ((cluster_id is null and alert_id is null)
                            or ((:cluster = '' or name = :cluster) and (not :limited or name = any(:names))))
                        order by silence.id desc limit :most""")
                .param("before", Pages.after(pageToken, Long.MAX_VALUE, Long::valueOf))
                .param("cluster", requireNonNullElse(cluster, ""))
                .param("limited", actor.limited())
                .param("names", actor.clusterNames())
                .param("most", Pages.LOOK_AHEAD.max())
                .query(SilenceView.class)
                .list());
        return Pages.of(found, silence -> Long.toString(silence.id()), Function.identity());
    }

    /** For the form, and before a request is judged. */
    public void authorise(Actor actor, @Nullable String cluster) {
        audit.read(actor, Role.OPERATOR, "silence alerts", cluster);
    }

    /** A second silence of the same alerts takes the place of the first. */
    @Transactional
    public SilenceView add(Actor actor, SilenceRequest request) {
        Long alert = request.alert();
        String named = given(request.cluster());
        authorise(actor, named);
        Kind kind = kind(given(request.kind()));
        if ((alert == null) == (named == null && kind == null)) {
            throw Refusal.invalid(
                    "cluster",
                    named,
                    alert == null ? "Nothing is named to be silenced." : "One alert needs no cluster or kind.",
                    "Give an alert's id, or else a cluster, a kind, or both.");
        }
        Span span = span(given(request.duration()));
        String reason = reason(given(request.reason()));
        Owner owner = alert != null
                ? ownerOf(actor, alert)
                : new Owner(named == null ? null : clusters.named(named).id(), named);
        String what = alert != null ? "the alert " + alert : kind == null ? "every kind" : kind.toString();
        audit.act(actor, Role.OPERATOR, "silence alerts", owner.name(), what + " for " + span + ": " + reason);
        if (jdbc.sql("select count(*) from silence where until > now()")
                        .query(Long.class)
                        .single()
                >= MOST) {
            throw Refusal.conflict("There are " + MOST + " silences, which is the limit. End some first.");
        }
        long id = jdbc.sql("""
                        with replaced as (
                            delete from silence where (alert_id, cluster_id, kind) is not distinct from
                                (cast(:alert as bigint), cast(:cluster as uuid), cast(:kind as text)))
                        insert into silence (alert_id, cluster_id, kind, reason, created_by, until)
                        values (:alert, :cluster, :kind, :reason, :by, now() + make_interval(secs => :seconds))
                        returning id""")
                .param("alert", alert)
                .param("cluster", owner.id())
                .param("kind", kind == null ? null : kind.toString())
                .param("reason", reason)
                .param("by", actor.name())
                .param("seconds", (double) span.duration().toSeconds())
                .query(Long.class)
                .single();
        signals.send(Topic.CLUSTER_CHANGED, Signals.ANY);
        return find(id).orElseThrow();
    }

    @Transactional
    public void end(Actor actor, long id) {
        audit.read(actor, Role.OPERATOR, "end silences", null);
        SilenceView silence = find(id).filter(found -> found.cluster() == null || actor.sees(found.cluster()))
                .orElseThrow(() -> Refusal.notFound(
                        "There is no silence " + id + ", or it has ended. `airdock alerts silences` lists them."));
        audit.act(actor, Role.OPERATOR, "end silences", silence.cluster(), id + ": " + silence.reason());
        jdbc.sql("delete from silence where id = ?").param(id).update();
        signals.send(Topic.CLUSTER_CHANGED, Signals.ANY);
    }

    Map<Long, SilenceView> byId(List<Long> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        return jdbc
                .sql(STANDING + "and silence.id = any(?)")
                .param(ids.toArray(Long[]::new))
                .query(SilenceView.class)
                .list()
                .stream()
                .collect(Collectors.toMap(SilenceView::id, Function.identity()));
    }

    private Optional<SilenceView> find(long id) {
        return Optional.ofNullable(byId(List.of(id)).get(id));
    }

    private Owner ownerOf(Actor actor, long alert) {
        return jdbc.sql("""
                        select cluster.id, name from alert left join cluster on cluster.id = cluster_id
                        where alert.id = ? and opened_at is not null and resolved_at is null""")
                .param(alert)
                .query(Owner.class)
                .optional()
                .filter(owner -> actor.sees(owner.name()))
                .orElseThrow(
                        () -> Refusal.notFound("There is no open alert " + alert + ". `airdock alerts` lists them."));
    }

    private static @Nullable Kind kind(@Nullable String text) {
        if (text == null) {
            return null;
        }
        String all = Stream.of(Kind.values()).map(Kind::toString).collect(Collectors.joining(", "));
        return Kind.parse(text)
                .orElseThrow(
                        () -> Refusal.invalid("kind", text, "No alert is of this kind.", "Use one of " + all + "."));
    }

    private static Span span(@Nullable String text) {
        String fix = "Give a time such as 30m, 2h or 3 days, of at most " + LONGEST.toDays() + " days.";
        Span span;
        try {
            span = Span.parse(requireNonNullElse(text, ""));
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("duration", text, "A silence needs a length of time.", fix);
        }
        if (span.duration().compareTo(LONGEST) > 0) {
            throw Refusal.invalid("duration", text, "That is too long.", fix);
        }
        return span;
    }

    private static String reason(@Nullable String text) {
        String line =
                requireNonNullElse(text, "").replaceAll("[\\p{Cc}\\s]+", " ").strip();
        if (line.isEmpty() || line.length() > MOST_CHARACTERS) {
            throw Refusal.invalid(
                    "reason",
                    null,
                    line.isEmpty() ? "A silence needs a reason." : "The reason is too long.",
                    "Tell the others why, in at most " + MOST_CHARACTERS + " characters.");
        }
        return line;
    }

    private static @Nullable String given(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }
}
