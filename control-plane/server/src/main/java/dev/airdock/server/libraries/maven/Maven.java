package dev.airdock.server.libraries.maven;

import static java.util.Objects.requireNonNull;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.engines.Spark;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.server.files.StoredFile;
import dev.airdock.server.libraries.sources.LibrarySettings;
import dev.airdock.server.libraries.sources.Limits;
import dev.airdock.server.libraries.sources.Reach;
import dev.airdock.server.libraries.sources.Scratch;
import dev.airdock.server.libraries.sources.Shelf;
import dev.airdock.server.libraries.sources.SideBySide;
import dev.airdock.server.libraries.sources.Source;
import dev.airdock.server.storage.Runtimes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.collection.DependencyCollectionException;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.util.graph.selector.AndDependencySelector;
import org.eclipse.aether.util.graph.selector.ExclusionDependencySelector;
import org.springframework.stereotype.Component;

/**
 * Resolves one library at a time, so that each has its own outcome. A {@link RefusedException} is the library's or its
 * repositories' fault, and an {@link IOException} the bucket's or the disk's.
 */
@Component
public class Maven {
    /**
     * One library to resolve.
     *
     * @param exclusions each {@code GROUP:ARTIFACT}, of which either may be {@code *}
     * @param sources asked in turn, before the default one
     */
    public record Order(Coordinate coordinate, List<String> exclusions, List<Source> sources) {}

    private final LibrarySettings settings;
    private final Reach reach;
    private final Shelf shelf;
    private final Runtimes built;

    Maven(LibrarySettings settings, Reach reach, Shelf shelf, Runtimes built) {
        this.settings = settings;
        this.reach = reach;
        this.shelf = shelf;
        this.built = built;
    }

    /** A cluster whose runtimes are still to be installed will get the built one. */
    public Optional<RuntimeRef> spark(Cluster cluster) {
        return Stream.concat(cluster.runtimes().stream(), built.current().stream())
                .filter(runtime -> runtime.name().equals(Spark.RUNTIME))
                .findFirst();
    }

    public Shipped shipped(Cluster cluster) throws IOException {
        RuntimeRef spark = spark(cluster).orElseThrow(() -> new RefusedException("The cluster has no Spark runtime."));
        Optional<Shipped> known = shelf.recall(spark, Shipped.class);
        if (known.isPresent()) {
            return known.get();
        }
        try (InputStream runtime = shelf.open(spark.key())) {
            return shelf.remember(spark, Shipped.read(runtime), Stream.empty());
        }
    }

    /**
     * Asks the repositories only the first time.
     *
     * @param occasion those who give the same one share the answer, so it must set apart those with other logins
     */
    public Jars resolve(Order order, Shipped shipped, String occasion) throws IOException {
        List<Source> sources = Stream.concat(order.sources().stream(), Stream.of(settings.maven()))
                .toList();
        Object question = List.of(order.coordinate(), order.exclusions(), Source.list(sources), shipped, occasion);
        Optional<Jars> known = shelf.recall(question, Jars.class);
        if (known.isPresent()) {
            return known.get();
        }
        Pruning.Findings findings = new Pruning.Findings(shipped);
        // Exclusions come first, so that what is excluded is not found at fault.
        var selector = new AndDependencySelector(new ExclusionDependencySelector(), new Pruning(findings, null));
        try (Scratch scratch = shelf.scratch();
                Downloads downloads = new Downloads(sources, reach);
                RepositorySystem system = new Confined(downloads).get();
                var session = Confined.session(system, scratch.folder(), selector)) {
            DependencyNode root = system.collectDependencies(session, request(order, downloads))
                    .getRoot();
            if (!findings.misfits.isEmpty()) {
                throw new RefusedException(requireNonNull(findings.misfits.get(findings.misfits.firstKey())));
            }
            Jars jars = new Jars(download(root, system, session, downloads), new TreeMap<>(findings.leftOut));
            return shelf.remember(question, jars, jars.keys());
        } catch (DependencyCollectionException e) {
            throw new RefusedException(Shortfall.of(e, sources), e);
        } catch (IllegalArgumentException e) {
            throw new RefusedException("One of its POMs is not valid: " + e.getMessage(), e);
        }
    }

    /** An uploaded jar, which brings nothing with it. */
    public Jars adopt(StoredFile upload) throws IOException {
        try (Scratch scratch = shelf.scratch()) {
            Path jar = shelf.fetch(upload, scratch.folder());
            JarCheck.uploaded(upload.name(), jar);
            // A class path cannot hold every character, and its wildcard takes only a lower-case ending.
            String name = upload.name().replaceFirst("(?i)\\.jar$", "").replaceAll("[^\\w.+-]", "_");
            // With the checksum before it, it must still be a file's name.
            name = StringUtils.left(name, 200);
            StoredFile file = shelf.store(upload.sha256().substring(0, 8) + "_" + name + ".jar", jar);
            return new Jars(List.of(new Jars.Jar(upload.name(), "", true, file)), new TreeMap<>());
        }
    }

    private static CollectRequest request(Order order, Downloads downloads) {
        List<Exclusion> exclusions = order.exclusions().stream()
                .map(exclusion -> exclusion.split(":", 2))
                .map(parts -> new Exclusion(parts[0], parts[1], "*", "*"))
                .toList();
        return new CollectRequest(
                List.of(new Dependency(order.coordinate().toArtifact(), "compile", false, exclusions)),
                List.of(),
                downloads.repositories());
    }

    private List<Jars.Jar> download(
            DependencyNode root, RepositorySystem system, RepositorySystemSession session, Downloads downloads)
            throws IOException {
        Map<Coordinate, List<Coordinate>> neededBy = new LinkedHashMap<>();
        walk(root, List.of(), neededBy);
        if (neededBy.size() > Limits.FILES) {
            throw new RefusedException("It needs over " + Limits.FILES + " jars. Exclude some of them.");
        }
        try {
            List<ArtifactResult> results = system.resolveArtifacts(
                    session,
                    neededBy.keySet().stream()
                            .map(jar -> new ArtifactRequest(jar.toArtifact(), downloads.repositories(), null))
                            .toList());
            return SideBySide.map(results, result -> {
                Coordinate jar = Coordinate.of(result.getArtifact());
                Path file = result.getArtifact().getPath();
                JarCheck.resolved(jar.toString(), file);
                boolean named = List.of().equals(neededBy.get(jar));
                return new Jars.Jar(jar.module(), jar.version(), named, shelf.store(jar.fileName(), file));
            });
        } catch (ArtifactResolutionException e) {
            throw new RefusedException(Shortfall.of(e, neededBy), e);
        }
    }

    private static void walk(DependencyNode node, List<Coordinate> path, Map<Coordinate, List<Coordinate>> neededBy) {
        for (DependencyNode child : node.getChildren()) {
            Coordinate coordinate = Coordinate.of(child.getArtifact());
            // Maven has no handler for Felix's "bundle", which is a jar.
            if (Set.of("jar", "bundle").contains(child.getArtifact().getExtension())) {
                neededBy.putIfAbsent(coordinate, path);
            }
            walk(child, Stream.concat(path.stream(), Stream.of(coordinate)).toList(), neededBy);
        }
    }
}
