package dev.airdock.server.runtimes;

import dev.airdock.api.Role;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.server.operations.Intent;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.operations.OperationKind;
import dev.airdock.store.ObjectStore;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** The operation that installs runtimes, one after another. It belongs to no cluster. */
@Component
class InstallOperation implements OperationKind<List<Order>, Order> {

    private static final String KIND = "install";

    record Request(List<Order> orders) {}

    private final Installer installer;
    private final InstalledRuntimes installed;
    private final ObjectStore store;

    InstallOperation(Installer installer, InstalledRuntimes installed, ObjectStore store) {
        this.installer = installer;
        this.installed = installed;
        this.store = store;
    }

    static Intent intent(List<Order> orders) {
        return new Intent(KIND, null, null, "runtimes", new Request(orders));
    }

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public Role role() {
        return Role.ADMIN;
    }

    /** The orders that are still open. */
    @Override
    public List<Order> observe(Operation operation) {
        return operation.request(Request.class).orders().stream()
                .filter(order -> installed
                        .find(order.distribution())
                        .filter(runtime -> runtime.operationId().equals(operation.id()))
                        .isEmpty())
                .toList();
    }

    @Override
    public Decision<Order> next(List<Order> open, Instant now) {
        return new Decision<>(open.isEmpty() ? Next.done() : Next.step(open.get(0)), List.of());
    }

    @Override
    public void perform(Order order, Operation operation, Lease lease) {
        try {
            installer.install(order, operation, lease, installed::replace);
        } catch (RefusedException e) {
            discardUpload(order);
            throw e;
        }
        discardUpload(order);
    }

    @Override
    public void abandon(Operation operation) {
        operation.request(Request.class).orders().forEach(this::discardUpload);
    }

    private void discardUpload(Order order) {
        if (order.upload() != null) {
            store.delete(order.upload().key());
        }
    }
}
