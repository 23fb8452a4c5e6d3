package dev.airdock.agent.homes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.agent.threads.Failures;
import dev.airdock.processes.ProcessFamily;
import dev.airdock.protocol.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A JVM on the agent's own jars that does one piece of work. The work is its input, and its last line is the result or the
 * cause. It outlasts a stop of its family, and dies with the agent, whose successor may begin the same work.
 *
 * @param main a class whose {@code main} calls {@link #serve}
 * @param subject what the work is called in an error
 * @param bulk whether it goes through enough data to repay the optimising compiler
 */
public record ChildJvm(Class<?> main, String subject, Duration limit, boolean bulk) {
    private static final int MOST_OUTPUT_BYTES = 2 * Wire.MAX_MESSAGE_BYTES;

    /** Does the work, and returns its result as one line. */
    public interface Performer<T> {
        String perform(T work) throws Exception;
    }

    /** The child's side, which never returns. The one argument is the agent's pid. */
    public static <T> void serve(String[] args, Class<T> type, Performer<T> performer) {
        // The kernel kills this process only for a death that comes after it was asked to.
        long agent = Long.parseLong(args[0]);
        if (ProcessHandle.current()
                .parent()
                .filter(parent -> parent.pid() == agent)
                .isEmpty()) {
            System.exit(1);
        }
        try {
            System.out.println(performer.perform(Wire.read(new String(System.in.readAllBytes(), UTF_8), type)));
            System.exit(0);
        } catch (Exception | OutOfMemoryError e) {
            System.out.println(Failures.explain(e).replace('\n', ' '));
            System.exit(1);
        }
    }

    /**
     * The agent's side, which returns the result.
     *
     * @param scratch a folder of the agent's own
     * @param remarks is given the lines before the last
     */
    public String run(Object work, ProcessFamily family, Path scratch, Consumer<String> remarks)
            throws IOException, InterruptedException {
        Path input = Files.createTempFile(scratch, "chore", ".in");
        Path output = Files.createTempFile(scratch, "chore", ".out");
        try {
            Files.writeString(input, Wire.write(work));
            ProcessBuilder builder = new ProcessBuilder(command()).redirectInput(input.toFile());
            builder.environment().keySet().retainAll(Set.of("PATH"));
            Process process = family.startSpared(builder, output);
            try {
                if (!process.waitFor(limit.toSeconds(), TimeUnit.SECONDS)) {
                    throw new IOException(subject + " took more than " + limit.toMinutes() + " minutes");
                }
            } finally {
                process.destroyForcibly();
            }
            String said = lastLine(output, remarks);
            if (process.exitValue() != 0) {
                throw new IOException(said.isEmpty() ? subject + " ended with status " + process.exitValue() : said);
            }
            return said;
        } finally {
            Files.delete(input);
            Files.delete(output);
        }
    }

    /** For an agent's start. The work of one that was killed may hold a password. */
    public static void clear(Path scratch) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(scratch, "chore*.{in,out}")) {
            for (Path file : files) {
                Files.delete(file);
            }
        }
    }

    private List<String> command() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + Runtime.getRuntime().maxMemory() / 1024 + "k",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=" + (bulk ? 4 : 1),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                String.valueOf(ProcessHandle.current().pid()));
    }

    private static String lastLine(Path output, Consumer<String> remarks) throws IOException {
        try (InputStream content = Files.newInputStream(output)) {
            return new String(content.readNBytes(MOST_OUTPUT_BYTES), UTF_8)
                    .lines()
                    .reduce((earlier, later) -> {
                        remarks.accept(earlier);
                        return later;
                    })
                    .orElse("");
        }
    }
}
