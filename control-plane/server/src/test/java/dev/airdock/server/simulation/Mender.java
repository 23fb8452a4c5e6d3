package dev.airdock.server.simulation;

import dev.airdock.api.OperationView;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.spec.Disk;
import dev.airdock.server.simulation.world.Rule;
import dev.airdock.server.simulation.world.World;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Does what the manual says once a storm is over: replaces the nodes that are gone, grows a disk that is full, and
 * applies a good spec. Force is the last resort.
 */
final class Mender {
    private static final int MOST_TRIES = 8;

    private final World world;
    private final Operator operator;
    private final Predicate<Optional<OperationView>> succeeds;
    private Draft lastSettled;

    /** The test waits for the operation, if there is one. */
    Mender(World world, Operator operator, Predicate<Optional<OperationView>> succeeds) {
        this.world = world;
        this.operator = operator;
        this.succeeds = succeeds;
    }

    void mend() {
        int failures = 0;
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            Draft spec = withRoom(
                    failures < 2 || lastSettled == null ? operator.spec().withoutNonsense() : fallback());
            boolean applied = !spec.equals(operator.spec()) && succeeds.test(operator.apply(spec));
            if (cluster().standing().phase() == Standing.Phase.STOPPED) {
                applied = succeeds.test(operator.start());
            }
            List<Node> gone = gone();
            gone.forEach(this::replace);
            if (gone.isEmpty() && (applied || succeeds.test(operator.apply(spec)))) {
                lastSettled = spec;
                world.rules.clusterHasSettled();
                return;
            }
            failures += gone.isEmpty() ? 1 : 0;
        }
        throw world.diary.breach(Rule.THE_CLUSTER_CAN_BE_MENDED, "It was tried " + MOST_TRIES + " times", null);
    }

    private void replace(Node node) {
        if (!gone().stream().anyMatch(any -> any.id().equals(node.id()))) {
            return;
        }
        var unused = succeeds.test(operator.replace(nameOf(node), false));
        if (gone().stream().anyMatch(any -> any.id().equals(node.id()))) {
            world.rules.giveUp(node.id());
            unused = succeeds.test(operator.replace(nameOf(node), true));
        }
    }

    /** While a node hands over, two have its name. */
    private String nameOf(Node node) {
        boolean shared = cluster().nodes().stream()
                .anyMatch(
                        other -> other.name().equals(node.name()) && !other.id().equals(node.id()));
        return shared && node.found() != null ? node.found().address() : node.name();
    }

    private List<Node> gone() {
        return cluster().nodes().stream()
                .filter(node -> world.mishaps.hasKilled(node.id()))
                .toList();
    }

    /** A spec that the data forbids stays refused, so the one that worked is applied again, with the disks as they are. */
    private Draft fallback() {
        Draft spec = lastSettled;
        for (Draft.Group group : lastSettled.groups()) {
            int largest = cluster().nodes().stream()
                    .filter(node -> node.placement().group().equals(group.name()))
                    .flatMap(node -> Stream.ofNullable(node.madeAs().disk()))
                    .mapToInt(Disk::gib)
                    .reduce(group.diskGiB(), Math::max);
            spec = spec.with(group.withDisk(largest));
        }
        return spec;
    }

    private Draft withRoom(Draft spec) {
        Draft roomy = spec;
        for (Draft.Group group : spec.groups()) {
            if (world.hosts().stream()
                    .anyMatch(host -> host.isFull() && host.name().startsWith(group.name() + "-"))) {
                roomy = roomy.with(group.withDisk(group.diskGiB() + 50));
            }
        }
        return roomy;
    }

    private Cluster cluster() {
        return operator.cluster().orElseThrow();
    }
}
