package dev.airdock.system.bench.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.bench.Row;
import dev.airdock.system.bench.Scoreboard;
import dev.airdock.system.bench.Stopwatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** The control plane's share of a create: from the request to its success, with machines and engines that take no time. */
@ExtendWith(Scoreboard.Shared.class)
class CreateManyBench {
    private static final int WARM_UPS = 20;

    private int made;

    @Test
    void createsLargeClusters(Scoreboard board) throws Exception {
        try (SimulatedFleet fleet = new SimulatedFleet()) {
            // A control plane runs for months, so its code is compiled.
            median(fleet, WARM_UPS, 100);
            double three = median(fleet, 5, 3);
            double hundred = median(fleet, 5, 100);
            double thousand = median(fleet, 1, 1000);
            board.add(Row.atMost("create-100-nodes", hundred, three, "s", 2));
            board.add(Row.atMost("create-1000-nodes", thousand, three, "s", 10 * hundred));
        }
    }

    private double median(SimulatedFleet fleet, int times, int nodes) throws Exception {
        List<Duration> took = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            String name = "made-" + made++;
            took.add(Stopwatch.time(() -> fleet.create(name, nodes)));
            JsonNode cluster = fleet.api().get("/clusters/" + name);
            assertThat(cluster.get("health").asString()).isEqualTo("HEALTHY");
            assertThat(cluster.get("nodes")).hasSize(nodes);
        }
        System.out.println(
                nodes + " nodes: " + took.stream().map(Duration::toMillis).toList() + " ms");
        return Row.seconds(Stopwatch.percentile(50, took));
    }
}
