package dev.airdock.server.runtimes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.airdock.api.InstallRequest;
import dev.airdock.api.OperationView;
import dev.airdock.api.Role;
import dev.airdock.api.RuntimeView;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.operations.Operations;
import dev.airdock.server.storage.Runtimes;
import dev.airdock.store.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Takes requests to install and list runtimes. */
@Component
public class Installs {

    private static final String ACTION = "install runtimes";

    private final Audit audit;
    private final Operations operations;
    private final Apache apache;
    private final ObjectStore store;
    private final Runtimes built;
    private final InstalledRuntimes installed;
    private final RuntimeSettings settings;

    Installs(
            Audit audit,
            Operations operations,
            Apache apache,
            ObjectStore store,
            Runtimes built,
            InstalledRuntimes installed,
            RuntimeSettings settings) {
        this.audit = audit;
        this.operations = operations;
        this.apache = apache;
        this.store = store;
        this.built = built;
        this.installed = installed;
        this.settings = settings;
    }

    public List<RuntimeView> list(Actor actor) {
        audit.read(actor, Role.VIEWER, "see runtimes", null);
        Stream<RuntimeView> builtIn = built.current().stream()
                .map(runtime -> new RuntimeView(
                        runtime.name(), RuntimeView.State.BUILT_IN, built.version(runtime), runtime.sha256(), null));
        return Stream.concat(builtIn, Stream.of(Distribution.values()).map(this::view))
                .toList();
    }

    public OperationView fromApache(Actor actor, InstallRequest request) {
        audit.act(actor, Role.ADMIN, ACTION, null, requireNonNullElse(request.name(), "all") + " from Apache");
        String sha512 = checked(request.sha512());
        if (request.name() == null && sha512 != null) {
            throw Refusal.invalid("name", null, "A checksum is that of one archive.", "Name zeppelin or pyspark.");
        }
        List<Order> orders = (request.name() == null
                        ? Stream.of(Distribution.values())
                        : Stream.of(Distribution.named(request.name())))
                .map(distribution -> new Order(distribution, sha512, null))
                .toList();
        return operations.submit(actor, InstallOperation.intent(orders));
    }

    /** All that can refuse a file before it is sent. Returns the checksum that the file must have. */
    String admitFile(Actor actor, String name, @Nullable String sha512) {
        audit.read(actor, Role.ADMIN, ACTION, null);
        Distribution distribution = Distribution.named(name);
        try {
            return sha512 == null ? apache.sha512(distribution) : requireNonNull(checked(sha512));
        } catch (IOException | RefusedException e) {
            throw Refusal.conflict(requireNonNull(e.getMessage()));
        }
    }

    /** The file waits in the bucket, where any replica can take it up. */
    OperationView fromFile(Actor actor, String name, @Nullable String sha512, Transfer file) {
        audit.act(actor, Role.ADMIN, ACTION, null, name + " from a file");
        String expected = admitFile(actor, name, sha512);
        try (Scratch scratch = Scratch.in(settings)) {
            file.save(scratch.file(), bytes -> {});
            Order.Upload upload = new Order.Upload(Leftovers.UPLOADS + UUID.randomUUID(), Files.size(scratch.file()));
            store.put(upload.key(), scratch.file());
            return operations.submit(
                    actor, InstallOperation.intent(List.of(new Order(Distribution.named(name), expected, upload))));
        } catch (RefusedException tooLarge) {
            throw new Refusal(HttpStatus.CONTENT_TOO_LARGE, Transfer.TOO_LARGE);
        } catch (IOException e) {
            throw Refusal.conflict(requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private RuntimeView view(Distribution distribution) {
        return installed
                .find(distribution)
                .map(runtime -> new RuntimeView(
                        runtime.name(),
                        RuntimeView.State.INSTALLED,
                        runtime.version(),
                        runtime.sha256(),
                        new RuntimeView.Installation(runtime.source(), runtime.sha512(), runtime.installedAt())))
                .orElse(new RuntimeView(distribution.runtime, RuntimeView.State.ABSENT, null, null, null));
    }

    private static @Nullable String checked(@Nullable String sha512) {
        if (sha512 != null && !Apache.SHA_512.matcher(sha512).matches()) {
            throw Refusal.invalid(
                    "sha512", sha512, "It is no SHA-512.", "Give the 128 hex digits of the archive's .sha512 file.");
        }
        return sha512;
    }
}
