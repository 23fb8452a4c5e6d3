package dev.airdock.server.advice;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.AdviceView.State;
import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView;
import dev.airdock.core.advice.Finding;
import dev.airdock.core.advice.Kind;
import dev.airdock.core.advice.Need;
import dev.airdock.core.advice.Remedies;
import dev.airdock.core.advice.Sized;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Standing;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.operations.Operations;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Brings one cluster's advice up to date. Any replica may, as often as it likes. */
@Component
class Adviser {
    /** Of those that are about one job's or paragraph's code, of which a cluster can have any number. */
    static final int MOST_OPEN = 20;

    private final Clusters clusters;
    private final Operations operations;
    private final Pieces pieces;
    private final Hearing hearing;
    private final Herald herald;
    private final Signals signals;

    Adviser(Clusters clusters, Operations operations, Pieces pieces, Hearing hearing, Herald herald, Signals signals) {
        this.clusters = clusters;
        this.operations = operations;
        this.pieces = pieces;
        this.hearing = hearing;
        this.herald = herald;
        this.signals = signals;
    }

    /** Reviews what is open, and then takes in those findings and whatever the waiting evidence shows. */
    @Transactional
    void look(UUID clusterId, List<Finding> findings, Instant now) {
        pieces.lock(clusterId);
        Cluster cluster = clusters.find(clusterId).orElse(null);
        if (cluster == null) {
            return;
        }
        OperationView newest =
                requireNonNull(operations.find(List.of(cluster.operationId())).get(cluster.operationId()));
        String stamp = Pieces.stampOf(cluster, newest);
        Sized sized = Sized.ifItFits(cluster).orElse(null);
        if (sized == null) {
            // No remedy can be tried on it. It is marked as seen, or it would be sized again every second.
            var unused = pieces.takeDue(clusterId);
            pieces.stamp(clusterId, stamp);
            return;
        }
        pieces.open(clusterId).stream()
                .filter(piece -> !piece.stamp().equals(stamp) || hasAged(piece.finding(), now))
                .forEach(piece -> review(piece, sized, newest, now));

        List<Finding> all = new ArrayList<>(findings);
        pieces.takeDue(clusterId).ifPresent(since -> all.addAll(hearing.since(since, sized)));
        Map<String, Finding> byCause = new LinkedHashMap<>();
        all.stream()
                .filter(finding -> !isMet(finding, sized) && !hasAged(finding, now))
                .forEach(finding -> byCause.put(finding.cause(), finding));
        byCause.values().forEach(finding -> takeIn(finding, sized, now));
        pieces.stamp(clusterId, stamp);
        signals.send(Topic.CLUSTER_CHANGED, clusterId);
    }

    @Transactional
    void endIdleness(UUID clusterId, Instant now) {
        pieces.lock(clusterId);
        pieces.open(clusterId).stream()
                .filter(piece -> piece.finding().kind() == Kind.IDLE_CLUSTER)
                .forEach(piece -> herald.close(piece, State.RESOLVED, "It is idle no more.", now));
    }

    @Transactional
    void forgetDeleted(Instant now) {
        pieces.ofDeletedClusters()
                .forEach(piece -> herald.close(piece, State.RESOLVED, "The cluster was deleted.", now));
    }

    private void review(Piece piece, Sized cluster, OperationView newest, Instant now) {
        Finding finding = piece.finding();
        boolean met = isMet(finding, cluster);
        if (met && newest.state() == OperationState.SUCCEEDED) {
            String outcome = piece.appliedBy() == null ? "The spec has changed." : piece.appliedBy() + " applied it.";
            herald.close(piece, State.RESOLVED, outcome, now);
        } else if (hasAged(finding, now)) {
            herald.close(piece, State.RESOLVED, "It has not been seen for days.", now);
        } else if (finding.kind() == Kind.IDLE_CLUSTER
                && cluster.cluster().standing().phase() == Standing.Phase.STOPPED) {
            herald.close(piece, State.RESOLVED, "The cluster is stopped.", now);
        } else if (!met) {
            pieces.renew(piece.id(), finding, Remedies.of(finding, cluster));
        } else if (newest.state() == OperationState.RUNNING) {
            pieces.follow(piece.id(), State.APPLYING, newest.id(), null);
        } else {
            pieces.follow(
                    piece.id(),
                    State.OPEN,
                    newest.id(),
                    "The spec has the change, but its operation did not succeed. Mend the cause, and apply it again.");
        }
    }

    private void takeIn(Finding finding, Sized cluster, Instant now) {
        UUID clusterId = cluster.cluster().id();
        Piece last = pieces.newest(clusterId, finding.cause()).orElse(null);
        if (last != null && last.closedAt() == null) {
            // Idleness has one time throughout, and figures that grow.
            if (finding.at().isAfter(last.finding().at()) || finding.kind() == Kind.IDLE_CLUSTER) {
                boolean sameRemedy = finding.need() != null
                        && finding.need().equals(last.finding().need());
                pieces.renew(last.id(), finding, sameRemedy ? last.remedy() : Remedies.of(finding, cluster));
            }
        } else if ((last == null || last.isFollowedBy(finding))
                && (finding.need() != null || pieces.open(clusterId).size() < MOST_OPEN)) {
            herald.open(cluster.cluster(), finding, Remedies.of(finding, cluster), now);
        }
    }

    private static boolean isMet(Finding finding, Sized cluster) {
        Need need = finding.need();
        return need != null && need.isMetBy(cluster);
    }

    private static boolean hasAged(Finding finding, Instant now) {
        Instant agesAt = finding.agesAt();
        return agesAt != null && !now.isBefore(agesAt);
    }
}
