package dev.airdock.server.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.airdock.api.AdviceView;
import dev.airdock.api.AdviceView.State;
import dev.airdock.api.ChangeView;
import dev.airdock.api.OperationView;
import dev.airdock.api.Page;
import dev.airdock.api.Role;
import dev.airdock.api.Some;
import dev.airdock.core.advice.Finding;
import dev.airdock.core.advice.Need;
import dev.airdock.core.advice.Remedies;
import dev.airdock.core.advice.Sized;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.protocol.Evidence;
import dev.airdock.protocol.Wire;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.clusters.Fleet;
import dev.airdock.server.http.Pages;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.lifecycle.Lifecycle;
import dev.airdock.server.lifecycle.Preconditions;
import dev.airdock.server.lifecycle.Previews;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Advice as people see it, apply it and dismiss it. */
@Component
public class Advices {
    private static final String SEE = "see advice";
    private static final String APPLY = "apply advice";
    private static final String DISMISS = "dismiss advice";

    private final Audit audit;
    private final Clusters clusters;
    private final Pieces pieces;
    private final Places places;
    private final Adviser adviser;
    private final Herald herald;
    private final Previews previews;
    private final Lifecycle lifecycle;
    private final Clock clock;

    Advices(
            Audit audit,
            Clusters clusters,
            Pieces pieces,
            Places places,
            Adviser adviser,
            Herald herald,
            Previews previews,
            Lifecycle lifecycle,
            Clock clock) {
        this.audit = audit;
        this.clusters = clusters;
        this.pieces = pieces;
        this.places = places;
        this.adviser = adviser;
        this.herald = herald;
        this.previews = previews;
        this.lifecycle = lifecycle;
        this.clock = clock;
    }

    /** What is open, newest first. */
    public Page<AdviceView> list(Actor actor, @Nullable String cluster, @Nullable String pageToken) {
        return list(actor, cluster, false, pageToken);
    }

    public Page<AdviceView> list(Actor actor, @Nullable String cluster, boolean closedToo, @Nullable String pageToken) {
        String name = Clusters.narrowedTo(cluster);
        audit.read(actor, Role.VIEWER, SEE, name);
        if (name != null) {
            var unused = clusters.named(name);
        }
        return Pages.of(
                pieces.before(
                        Pages.after(pageToken, Long.MAX_VALUE, Long::valueOf),
                        actor,
                        name,
                        closedToo,
                        Pages.LOOK_AHEAD.max()),
                piece -> Long.toString(piece.id()),
                page -> page.stream().map(piece -> piece.view(null)).toList());
    }

    /** The newest few of what is open. */
    public Some<AdviceView> newest(Actor actor, @Nullable String cluster, int most) {
        audit.read(actor, Role.VIEWER, SEE, cluster);
        return new Some<>(
                pieces.countOpen(actor, cluster),
                pieces.before(Long.MAX_VALUE, actor, cluster, false, most).stream()
                        .map(piece -> piece.view(null))
                        .toList());
    }

    /** What is open and was last seen in that work, for the page of one who has been let in to it. */
    public List<AdviceView> seenIn(Actor actor, String cluster, Predicate<Evidence.Origin> work) {
        audit.read(actor, Role.VIEWER, SEE, cluster);
        return pieces.before(Long.MAX_VALUE, actor, cluster, false, Pages.LOOK_AHEAD.max()).stream()
                .filter(piece -> Optional.ofNullable(piece.finding().place())
                        .map(Finding.Place::origin)
                        .filter(work)
                        .isPresent())
                .map(piece -> piece.view(null))
                .toList();
    }

    public AdviceView get(Actor actor, long id) {
        Piece piece = find(actor, Role.VIEWER, SEE, id);
        return piece.view(places.shownTo(actor, piece));
    }

    /** What applying it would do. It tells no more than the spec does, so whoever sees the advice may ask. */
    public ChangeView preview(Actor actor, long id) {
        Piece piece = find(actor, Role.VIEWER, SEE, id);
        return previews.change(Actor.SYSTEM, piece.cluster(), mended(piece, clusters.named(piece.cluster())));
    }

    /** Changes the cluster's present spec, and only that revision of it. The tag is that of a preview. */
    public OperationView apply(Actor actor, long id, @Nullable String ifMatch) {
        Piece piece = find(actor, Role.OPERATOR, APPLY, id);
        audit.act(actor, Role.OPERATOR, APPLY, piece.cluster(), detail(piece));
        Cluster cluster = clusters.named(piece.cluster());
        String etag = Fleet.etag(cluster);
        if (!requireNonNullElse(ifMatch, etag).equals(etag)) {
            throw new Refusal(
                    HttpStatus.PRECONDITION_FAILED,
                    "The cluster '" + cluster.name() + "' has changed since this advice was shown. Look at it again.");
        }
        OperationView operation =
                lifecycle.apply(actor, cluster.name(), mended(piece, cluster), new Preconditions(etag, null));
        pieces.setAppliedBy(id, actor.name());
        adviser.look(cluster.id(), List.of(), clock.instant());
        return operation;
    }

    /** Dismissing what is closed already changes nothing. */
    @Transactional
    public AdviceView dismiss(Actor actor, long id) {
        Piece piece = find(actor, Role.OPERATOR, DISMISS, id);
        audit.act(actor, Role.OPERATOR, DISMISS, piece.cluster(), detail(piece));
        pieces.lock(requireNonNull(piece.clusterId()));
        herald.close(piece, State.DISMISSED, actor.name() + " dismissed it.", clock.instant());
        return pieces.find(id).orElse(piece).view(null);
    }

    private Piece find(Actor actor, Role needed, String action, long id) {
        audit.read(actor, needed, action, null);
        return pieces.find(id)
                .filter(piece -> actor.sees(piece.cluster()))
                .orElseThrow(() -> Refusal.notFound("There is no advice " + id + ". List the advice to see its ids."));
    }

    /** A spec that has the change already is applied as it is, which joins its operation or carries a failed one on. */
    private static byte[] mended(Piece piece, Cluster cluster) {
        if (piece.closedAt() != null) {
            throw Refusal.conflict("The advice " + piece.id() + " is closed. " + piece.outcome());
        }
        Sized sized = Sized.of(cluster);
        Need need = piece.finding().need();
        Optional<ClusterSpec> spec = need == null
                ? Optional.empty()
                : need.isMetBy(sized) ? Optional.of(cluster.spec()) : Remedies.spec(need, sized);
        return Wire.write(spec.orElseThrow(() -> Refusal.conflict("The advice " + piece.id()
                        + " cannot be applied for you. "
                        + Remedies.of(piece.finding(), sized).action())))
                .getBytes(UTF_8);
    }

    private static String detail(Piece piece) {
        return "advice=" + piece.id() + " kind=" + piece.finding().kind();
    }
}
