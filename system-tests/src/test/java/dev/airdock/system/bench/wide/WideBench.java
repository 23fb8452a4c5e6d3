package dev.airdock.system.bench.wide;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.airdock.system.Installation;
import dev.airdock.system.bench.Scoreboard;
import dev.airdock.system.bench.fleet.SimulatedFleet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Times every route, page and command on a small installation, which then grows large, and times them again. */
@ExtendWith(Scoreboard.Shared.class)
class WideBench {
    private static final int NODES_EACH = 3;
    private static final int WARM_UPS = 5;
    private static final int READS = 5;
    private static final int WRITES = 3;
    private static final int CLUSTERS_OF_A_ROLE = 5;

    @TempDir
    Path folder;

    @Test
    void toursASmallInstallationAndALargeOne(Scoreboard board) throws Exception {
        HttpServer webhook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        webhook.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
        webhook.start();
        try (SimulatedFleet fleet = new SimulatedFleet();
                Connection database = fleet.database()) {
            Tour tour = tour(fleet, database);
            tour.variables.put(
                    "webhook", "http://127.0.0.1:" + webhook.getAddress().getPort());
            Past past = new Past(database, fleet::seal);

            focus(tour, fleet, "small", fleet.populate("small", 3, NODES_EACH));
            past.add("small", 14, 2);
            tour.repeat("reads", WARM_UPS, new Timings());
            Timings small = measure(tour);

            focus(tour, fleet, "large", fleet.populate("large", 997, NODES_EACH));
            past.add("large", 365, 330);
            Timings large = measure(tour);

            new Comparison("wide", small, large).report(board);
            assertThat(tour.failures).isEmpty();
            Coverage.check(fleet.backends);
        } finally {
            webhook.stop(0);
        }
    }

    private Tour tour(SimulatedFleet fleet, Connection database) throws IOException {
        Path jar = folder.resolve("report.jar");
        new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
        Path spec = Files.writeString(folder.resolve("spec.yaml"), """
                name: by-command
                provider: ec2
                nodeGroups: [{name: main, instanceType: r6i.xlarge, count: 3}]""");
        Tour tour = new Tour(fleet.api(), fleet.backends, database, Files.readAllBytes(jar));
        tour.variables.putAll(
                Map.of("jarFile", "" + jar, "specFile", "" + spec, "specName", "spec.yaml", "folder", "" + folder));
        return tour;
    }

    private static void focus(Tour tour, SimulatedFleet fleet, String prefix, List<String> clusters) {
        List<String> few = clusters.stream().skip(1).limit(CLUSTERS_OF_A_ROLE).toList();
        String grant =
                JsonMapper.shared().writeValueAsString(Map.of("name", prefix, "role", "viewer", "clusters", few));
        tour.variables.putAll(Map.of(
                "prefix",
                prefix,
                "busy",
                clusters.get(0),
                "gone",
                prefix + "-gone",
                "limited",
                fleet.api().call("POST", "/tokens", grant).get("token").asString()));
    }

    private static Timings measure(Tour tour) {
        Timings timings = new Timings();
        tour.repeat("reads", READS, timings);
        tour.repeat("writes", WRITES, timings);
        tour.repeat("commands", 1, timings);
        tour.patience = Installation.PATIENCE;
        tour.repeat("all-clusters", 1, timings);
        tour.patience = Tour.USUAL_PATIENCE;
        return timings;
    }
}
