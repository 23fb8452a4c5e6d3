package dev.airdock.server.health;

import dev.airdock.core.alerts.Kind;
import dev.airdock.core.alerts.Place;
import dev.airdock.core.alerts.Reading;
import dev.airdock.core.alerts.Trouble;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.lifecycle.Sweep;
import dev.airdock.core.machines.Cloud;
import dev.airdock.core.machines.Holding;
import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.ec2.Ec2Settings;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.clusters.Discards;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Compares each region with the database. Every replica does, since all that it does is safe to repeat. */
@Component
class Sweeper {
    private static final Logger LOG = LoggerFactory.getLogger(Sweeper.class);
    private static final String WATCHER = "sweeper/";

    private final Cloud cloud;
    private final Ec2Settings settings;
    private final Clusters clusters;
    private final Discards discards;
    private final AlertBook book;
    private final AlertRows rows;

    Sweeper(Cloud cloud, Ec2Settings settings, Clusters clusters, Discards discards, AlertBook book, AlertRows rows) {
        this.cloud = cloud;
        this.settings = settings;
        this.clusters = clusters;
        this.discards = discards;
        this.book = book;
        this.rows = rows;
    }

    @Scheduled(initialDelayString = "5s", fixedDelayString = "#{@ec2Settings.sweepEvery().toMillis()}")
    void sweep() {
        Set<String> regions = new HashSet<>(settings.regions());
        regions.addAll(discards.regions());
        clusters.all().stream()
                .filter(Cluster::inCloud)
                .forEach(cluster -> regions.add(cluster.spec().region()));
        // A region that is no longer used has nothing to tell.
        rows.watchersWithAlerts(WATCHER).stream()
                .filter(watcher -> !regions.contains(watcher.substring(WATCHER.length())))
                .forEach(watcher -> book.watch(watcher, Reading::new));
        for (String region : regions) {
            book.watch(WATCHER + region, () -> {
                Reading reading = new Reading();
                if (!attempt(region, reading, () -> sweep(region, reading))) {
                    reading.doubtTheRest();
                }
                return reading;
            });
        }
    }

    private void sweep(String region, Reading reading) {
        List<Holding> holdings = new ArrayList<>(cloud.holdings(region));
        // Machines are billed, so their sweep does not wait for IAM.
        boolean sawAll = attempt("the roles of " + region, reading, () -> holdings.addAll(cloud.roles(region)));
        List<Cluster> known = clusters.all();
        Sweep sweep = Sweep.of(holdings, known, discards.in(region));
        sweep.unknown().forEach(holding -> reading.add(unknown(region, holding, known)));
        for (Holding holding : sweep.remove()) {
            LOG.info("Removing {} in {}, whose node or cluster was deleted", holding.id(), region);
            attempt(holding.id(), reading, () -> cloud.remove(region, holding));
        }
        if (sawAll && sweep.remove().isEmpty() && sweep.unknown().isEmpty()) {
            discards.forgetOld(region);
        }
    }

    /** Says whether the work was done. What time may mend is left for the next sweep. */
    private static boolean attempt(String what, Reading reading, Runnable work) {
        String subject = "sweep/" + what;
        try {
            work.run();
            return true;
        } catch (NotYetException e) {
            LOG.warn("The sweep of {} is waiting for {}", what, e.getMessage());
            reading.doubt(subject);
        } catch (RefusedException e) {
            reading.add(new Trouble(
                    subject,
                    Kind.SWEEP_REFUSED,
                    Place.NOWHERE,
                    "The sweep of " + what + " failed. " + e.getMessage(),
                    "Run `airdock doctor`, which names the rights that the control plane lacks."));
        }
        return false;
    }

    private static Trouble unknown(String region, Holding holding, List<Cluster> known) {
        boolean instance = holding.kind() == Holding.Kind.INSTANCE;
        Place place = known.stream()
                .filter(candidate -> candidate.id().equals(holding.clusterId()))
                .map(Place::of)
                .findFirst()
                .orElse(Place.NOWHERE);
        String message =
                "The %s %s in %s has this installation's tag and is being billed, but the database does not know it."
                                .formatted(instance ? "instance" : "volume", holding.id(), region)
                        + " It was left alone, as the database may have been rolled back.";
        String removal = instance ? "terminate-instances --instance-ids" : "delete-volume --volume-id";
        return new Trouble(
                "unknown/" + holding.id(),
                instance ? Kind.UNKNOWN_INSTANCE : Kind.UNKNOWN_VOLUME,
                place,
                message,
                "If it holds nothing that you need, run `aws ec2 %s %s --region %s`."
                        .formatted(removal, holding.id(), region));
    }
}
