package dev.airdock.cli.embedded;

import dev.airdock.cli.session.Home;
import dev.airdock.processes.ProcessFamily;
import dev.airdock.protocol.NodeLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** The agents and engines of a home's local clusters. The server starts them; only {@code down} stops them from here. */
final class LocalNodes {
    private static final Duration AGENT_GRACE = Duration.ofSeconds(5);
    private static final Duration ENGINE_GRACE = Duration.ofSeconds(30);

    private final Path folder;

    LocalNodes(Home home) {
        folder = home.root().resolve("local");
    }

    Path folder() {
        return folder;
    }

    boolean areRunning() {
        return !new ProcessFamily(folder).members().isEmpty();
    }

    /** Agents go first, or they would restart the engines. */
    void stop() throws IOException, InterruptedException {
        Path nodes = folder.resolve("nodes");
        if (Files.isDirectory(nodes)) {
            try (Stream<Path> roots = Files.list(nodes)) {
                for (Path root : roots.toList()) {
                    new ProcessFamily(Path.of(new NodeLayout(root.toString()).agent())).stop(AGENT_GRACE);
                }
            }
        }
        new ProcessFamily(folder).stop(ENGINE_GRACE);
    }
}
