package dev.airdock.agent.machine;

import dev.airdock.agent.threads.Failures;
import dev.airdock.processes.PrivateFile;
import dev.airdock.processes.ProcessFamily;
import dev.airdock.processes.Tail;
import dev.airdock.protocol.NodeLayout;
import dev.airdock.protocol.ScriptReport;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Runs one script. What a script that ends in time leaves running is its own affair. */
record BootstrapScript(NodeLayout layout, Duration limit) {
    private static final int OUTPUT_BYTES = 4 << 10;

    ScriptReport run(int number, String text) throws InterruptedException {
        Path file = Path.of(layout.agent(), "bootstrap", String.valueOf(number));
        Path log = Path.of(layout.logs(), "bootstrap-" + number + ".log");
        ProcessFamily family = new ProcessFamily(file);
        try {
            // A try that was cut short may still be at work.
            family.stop(Duration.ZERO);
            PrivateFile.write(log, "");
            PrivateFile.write(file, text);
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
            ProcessBuilder builder = text.startsWith("#!")
                    ? new ProcessBuilder(file.toString())
                    : new ProcessBuilder("bash", "-e", file.toString());
            Process process = family.start(builder.directory(new File("/")), log);
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                family.stop(Duration.ofSeconds(5));
                return new ScriptReport(true, tail(log), "was stopped after " + limit.toSeconds() + " s");
            }
            int status = process.exitValue();
            return new ScriptReport(true, tail(log), status == 0 ? null : "exited with status " + status);
        } catch (IOException e) {
            return new ScriptReport(true, "", "could not be run: " + Failures.explain(e));
        }
    }

    /** A script whose agent has gone is not run again unasked, since it may be what restarted the machine. */
    static ScriptReport cutShort(ScriptReport report) {
        return report.ended()
                ? report
                : new ScriptReport(true, "", "was cut short by a restart of the machine or its agent");
    }

    private static String tail(Path log) throws IOException {
        return Tail.of(log, OUTPUT_BYTES).strip();
    }
}
