package dev.airdock.server.runtimes;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.store.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Fetches an archive, verifies it before reading anything in it, repacks it and stores it. The table is written last. */
@Component
class Installer {

    private final Apache apache;
    private final ObjectStore store;
    private final InstalledRuntimes installed;
    private final RuntimeSettings settings;
    private final Clock clock;

    Installer(Apache apache, ObjectStore store, InstalledRuntimes installed, RuntimeSettings settings, Clock clock) {
        this.apache = apache;
        this.store = store;
        this.installed = installed;
        this.settings = settings;
        this.clock = clock;
    }

    /** Safe to repeat. The record is made through the lease, once the runtime is in the bucket. */
    void install(Order order, Operation operation, Lease lease, Consumer<Installed> record) {
        Meter meter = new Meter(order.distribution(), lease);
        meter.begin("connecting");
        try {
            String sha512 = (order.sha512() == null ? apache.sha512(order.distribution()) : order.sha512())
                    .toLowerCase(Locale.ROOT);
            Optional<Installed> same = installed
                    .find(order.distribution())
                    .filter(present -> present.sha512().equals(sha512)
                            && store.exists(present.ref().key()));
            Installed runtime =
                    same.isPresent() ? same.get().confirmedBy(operation.id()) : bring(order, sha512, operation, meter);
            lease.write(() -> {
                meter.end(runtime.version());
                record.accept(runtime);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private Installed bring(Order order, String sha512, Operation operation, Meter meter) throws IOException {
        Distribution distribution = order.distribution();
        try (Scratch archive = Scratch.in(settings);
                Scratch repacked = Scratch.in(settings)) {
            Transfer transfer = open(order);
            String actual = transfer.save(archive.file(), bytes -> meter.received(bytes, transfer.length()));
            if (!actual.equals(sha512)) {
                throw new RefusedException(
                        "The archive from %s is damaged, or is another file: its SHA-512 is %s, and must be %s. Nothing was installed. Get %s again, from another mirror if need be."
                                .formatted(transfer.source(), actual, sha512, settings.archive(distribution)));
            }
            meter.begin("repacking");
            var runtime = new HashingOutputStream(Hashing.sha256(), Files.newOutputStream(repacked.file()));
            String version = repack(distribution, archive.file(), runtime);
            RuntimeRef ref = new RuntimeRef(distribution.runtime, runtime.hash().toString());
            meter.begin("storing");
            store.put(ref.key(), repacked.file());
            return new Installed(
                    ref.name(), ref.sha256(), version, transfer.source(), sha512, operation.id(), clock.instant());
        }
    }

    private Transfer open(Order order) throws IOException {
        Order.Upload upload = order.upload();
        if (upload == null) {
            return apache.archive(order.distribution());
        }
        InputStream content = store.open(upload.key())
                .orElseThrow(() -> new RefusedException("The uploaded file is gone from the bucket. Send it again."));
        return new Transfer("file", upload.length(), content);
    }

    private static String repack(Distribution distribution, Path archive, OutputStream runtime) {
        try (runtime;
                InputStream content = Files.newInputStream(archive)) {
            return Repacker.repack(distribution, content, runtime);
        } catch (IOException e) {
            throw new RefusedException(
                    "The archive cannot be repacked (%s). Nothing was installed. It must be a whole .tgz, such as Apache's %s."
                            .formatted(e.getMessage(), distribution.fileName()),
                    e);
        }
    }
}
