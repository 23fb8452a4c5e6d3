package dev.airdock.cli.clusters;

import dev.airdock.cli.terminal.Terminal;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that names a spec. */
final class SpecFile {
    /** JSON is YAML too. */
    static final String MEDIA_TYPE = "application/yaml";

    private static final int LIMIT_MIB = 1;

    @Option(
            names = {"-f", "--file"},
            required = true,
            paramLabel = "SPEC",
            description = "YAML or JSON; - is standard input.")
    private Path file = Path.of("-");

    byte[] read(Terminal terminal) {
        return terminal.read(file, LIMIT_MIB);
    }
}
