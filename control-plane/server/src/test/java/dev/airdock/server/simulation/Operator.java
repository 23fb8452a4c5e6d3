package dev.airdock.server.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.api.OperationView;
import dev.airdock.api.Role;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.spec.InvalidSpecException;
import dev.airdock.protocol.Service;
import dev.airdock.server.access.Actor;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.lifecycle.Lifecycle;
import dev.airdock.server.lifecycle.Preconditions;
import dev.airdock.server.lifecycle.Replacements;
import dev.airdock.server.lifecycle.Restarts;
import dev.airdock.server.lifecycle.Upgrades;
import dev.airdock.server.operations.Operations;
import dev.airdock.server.simulation.plane.ControlPlane;
import dev.airdock.server.simulation.plane.Releases;
import dev.airdock.server.simulation.world.Host;
import dev.airdock.server.simulation.world.Inspection;
import dev.airdock.server.simulation.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The person who runs the cluster, through the methods that the API calls. Each answer is empty if it is refused. */
final class Operator {
    private static final Actor ACTOR = new Actor("operator", Role.OPERATOR);

    private final World world;
    private final ControlPlane plane;
    private final Lifecycle lifecycle;
    private final List<Wish> granted = new ArrayList<>();
    private Draft spec;

    Operator(World world, ControlPlane plane) {
        this.world = world;
        this.plane = plane;
        this.lifecycle = plane.get(Lifecycle.class);
    }

    /** The last that was accepted. */
    Draft spec() {
        return spec;
    }

    List<Wish> granted() {
        return List.copyOf(granted);
    }

    Optional<Cluster> cluster() {
        return plane.get(Clusters.class).find(Draft.NAME);
    }

    /** Empty too if the wish does not suit the cluster. */
    Optional<OperationView> make(Wish wish) {
        List<Host> running = world.hosts().stream().filter(Host::runs).toList();
        Optional<OperationView> operation = switch (wish) {
            case RESTART -> restart();
            case UPGRADE -> upgrade();
            case REPLACE_LIVE, REPLACE_DEAD ->
                running.isEmpty() ? Optional.empty() : replace(world.dice.oneOf(running), wish);
            case STOP -> ask("stop", () -> lifecycle.stop(ACTOR, Draft.NAME, false));
            case START -> start();
            default -> wish.edit(spec, world.dice).flatMap(this::apply);
        };
        operation.ifPresent(any -> granted.add(wish));
        return operation;
    }

    Optional<OperationView> apply(Draft next) {
        byte[] file = next.toString().getBytes(UTF_8);
        Optional<OperationView> operation =
                ask("apply " + next, () -> lifecycle.apply(ACTOR, Draft.NAME, file, new Preconditions(null, null)));
        if (operation.isPresent()) {
            spec = next;
            if (Inspection.ensembleSize(cluster().orElseThrow().spec()) < 3) {
                world.rules.expectThreeMembers(false);
            }
        }
        return operation;
    }

    Optional<OperationView> start() {
        return ask("start", () -> lifecycle.start(ACTOR, Draft.NAME));
    }

    Optional<OperationView> replace(String node, boolean force) {
        return ask(
                "replace " + node + (force ? " by force" : ""),
                () -> plane.get(Replacements.class).replace(ACTOR, Draft.NAME, node, force));
    }

    Optional<OperationView> delete() {
        world.rules.deleteIsAsked();
        return ask("delete", () -> lifecycle.delete(ACTOR, Draft.NAME, Draft.NAME, false));
    }

    void cancel(OperationView operation) {
        var unused = ask(
                "cancel the " + operation.kind(),
                () -> plane.get(Operations.class).cancel(ACTOR, operation.id()));
    }

    private Optional<OperationView> replace(Host host, Wish wish) {
        if (wish == Wish.REPLACE_DEAD) {
            world.mishaps.strikeDead(host);
        }
        return replace(host.name(), false);
    }

    private Optional<OperationView> restart() {
        String node = world.dice.chance(0.3)
                ? world.dice.oneOf(cluster().orElseThrow().nodes()).name()
                : null;
        String service = world.dice.chance(0.3)
                ? world.dice.oneOf(List.of(Service.values())).toString()
                : null;
        world.rules.restartIsAsked(start -> (node == null || start.host().name().equals(node))
                && (service == null || start.service().toString().equals(service)));
        return ask(
                "restart " + (service == null ? "all" : service) + (node == null ? "" : " on " + node),
                () -> plane.get(Restarts.class).restart(ACTOR, Draft.NAME, node, service));
    }

    private Optional<OperationView> upgrade() {
        plane.releases().publish(world.dice.oneOf(Releases.RUNTIMES));
        world.mishaps.ageSystems();
        return ask("upgrade", () -> plane.get(Upgrades.class).upgrade(ACTOR, Draft.NAME));
    }

    Optional<OperationView> ask(String what, Function<Actor, OperationView> request) {
        return ask(what, () -> request.apply(ACTOR));
    }

    private Optional<OperationView> ask(String what, Supplier<OperationView> request) {
        world.diary.note("ASK " + what);
        try {
            return Optional.of(plane.request(request));
        } catch (Refusal | InvalidSpecException refused) {
            world.diary.note("  is refused: " + Narrator.withoutIds(refused.getMessage()));
            return Optional.empty();
        }
    }
}
