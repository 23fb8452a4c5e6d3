package dev.airdock.server.diagnostics;

import dev.airdock.api.Role;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.protocol.Secret;
import dev.airdock.server.access.Actor;
import dev.airdock.server.agents.Replicas;
import dev.airdock.server.installation.EffectiveSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What a bundle has of the replica that makes it. */
@Component
class ControlPlaneFiles {
    private static final String SETTINGS = "control-plane/settings.json";
    private static final String LOG = "control-plane/control-plane.log";
    private static final int LINES = 2000;

    /** A release is the digest of the agent's jars; null while replicas differ. */
    record Versions(@Nullable String release, String java, String system, String database, List<RuntimeRef> runtimes) {}

    private final EffectiveSettings settings;
    private final Replicas replicas;
    private final JdbcClient jdbc;
    private final Environment environment;

    ControlPlaneFiles(EffectiveSettings settings, Replicas replicas, JdbcClient jdbc, Environment environment) {
        this.settings = settings;
        this.replicas = replicas;
        this.jdbc = jdbc;
        this.environment = environment;
    }

    /** None of them is ever logged. They are masked all the same, since a library might not know that. */
    List<Secret> secrets() {
        return Stream.of(
                        "airdock.key",
                        "airdock.access.admin-token",
                        "airdock.access.oidc.client-secret",
                        "airdock.storage.secret-key",
                        "airdock.data.secret-key",
                        "spring.datasource.password")
                .flatMap(name -> Stream.ofNullable(environment.getProperty(name)))
                // A database's password such as "airdock" would garble all, and so tell what it is.
                .filter(value -> value.length() >= 12)
                .map(Secret::new)
                .toList();
    }

    void addTo(Bundle bundle, Actor actor, Cluster cluster) throws IOException {
        bundle.json(
                "versions.json",
                () -> new Versions(
                        replicas.agreedVersion().orElse(null),
                        System.getProperty("java.vendor") + " " + Runtime.version(),
                        System.getProperty("os.name") + " " + System.getProperty("os.version") + " "
                                + System.getProperty("os.arch"),
                        jdbc.sql("select version()").query(String.class).single(),
                        cluster.runtimes()));
        if (!actor.may(Role.ADMIN, null)) {
            bundle.lacks(
                    "control-plane", "Its settings and its log concern every cluster, so only an admin gets them.");
            return;
        }
        bundle.json(SETTINGS, () -> settings.list(actor));
        // `airdock up` sends the standard output to a file.
        Path file = Path.of(environment.getProperty("logging.file.name", "/proc/self/fd/1"));
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            bundle.lacks(LOG, "This replica logs to no file. Set logging.file.name, or see where its output goes.");
            return;
        }
        try (ReversedLinesFileReader log = ReversedLinesFileReader.builder()
                .setPath(file)
                .setCharset(StandardCharsets.UTF_8)
                .get()) {
            bundle.text(LOG, log.toString(LINES));
        }
    }
}
