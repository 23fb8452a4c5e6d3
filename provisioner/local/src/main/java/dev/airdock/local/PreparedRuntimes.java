package dev.airdock.local;

import dev.airdock.processes.Tree;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/**
 * The runtimes that the build has unpacked, each in a folder named by its checksum. Hard links to them spare the agents
 * a download, are the very files that the build's class-data archives fit, and outlast the build.
 */
record PreparedRuntimes(Path folder) {
    private static final String READY = ".ready";

    /** What cannot be linked, as across file systems, is left for the agents to fetch. */
    void linkInto(Path cache) {
        try (DirectoryStream<Path> marks = Files.newDirectoryStream(folder, "*" + READY)) {
            for (Path mark : marks) {
                String checksum = String.valueOf(mark.getFileName()).replace(READY, "");
                if (Files.notExists(cache.resolve(checksum))) {
                    link(folder.resolve(checksum), cache.resolve(checksum));
                }
            }
        } catch (IOException e) {
            System.getLogger(PreparedRuntimes.class.getName())
                    .log(Level.INFO, "Local nodes will fetch their runtimes, and start more slowly: " + e);
        }
    }

    private static void link(Path runtime, Path place) throws IOException {
        Path draft = Path.of(place + ".links");
        Tree.delete(draft);
        try (Stream<Path> tree = Files.walk(runtime)) {
            for (Path path : tree.toList()) {
                Path twin = draft.resolve(runtime.relativize(path));
                if (Files.isDirectory(path)) {
                    Files.createDirectories(twin);
                } else {
                    Files.createLink(twin, path);
                }
            }
        }
        Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
    }
}
