package dev.airdock.server.runtimes;

import dev.airdock.protocol.RuntimeRef;
import java.time.Instant;
import java.util.UUID;

/**
 * A row of the table that every replica reads. Its archive is in the bucket.
 *
 * @param operationId the operation that last installed it
 */
record Installed(
        String name,
        String sha256,
        String version,
        String source,
        String sha512,
        UUID operationId,
        Instant installedAt) {

    RuntimeRef ref() {
        return new RuntimeRef(name, sha256);
    }

    Installed confirmedBy(UUID operation) {
        return new Installed(name, sha256, version, source, sha512, operation, installedAt);
    }
}
