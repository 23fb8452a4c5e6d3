package dev.airdock.system.faults;

import static dev.airdock.system.faults.SparkCluster.patiently;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Linux;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Processes that stand still until this is closed. */
record Frozen(List<ProcessHandle> processes) implements AutoCloseable {
    static Frozen of(List<ProcessHandle> processes) throws IOException, InterruptedException {
        Linux.signal("STOP", processes);
        return new Frozen(processes);
    }

    /** The S3 server, which keeps a backup or a restore in the middle of its task for as long as a test needs. */
    static Frozen store(Installation airdock) throws IOException, InterruptedException {
        return of(airdock.processesIn("s3"));
    }

    /** Returns the operation once it has been waiting for a while. */
    JsonNode holdUp(Api api, JsonNode operation) {
        patiently("the operation to wait")
                .during(Duration.ofSeconds(2))
                .until(() ->
                        api.get("/operations/" + operation.get("id").asString()).hasNonNull("waitingFor"));
        return operation;
    }

    @Override
    public void close() throws IOException, InterruptedException {
        Linux.signal("CONT", processes);
    }
}
