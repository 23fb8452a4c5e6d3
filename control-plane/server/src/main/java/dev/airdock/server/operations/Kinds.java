package dev.airdock.server.operations;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** The kinds of operation that the features supply. They are looked up late, since they depend on this package. */
@Component
class Kinds {
    private final ObjectProvider<OperationKind<?, ?>> kinds;

    Kinds(ObjectProvider<OperationKind<?, ?>> kinds) {
        this.kinds = kinds;
    }

    OperationKind<?, ?> named(String name) {
        return kinds.stream()
                .filter(kind -> kind.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("This control plane cannot run a '" + name + "'."));
    }
}
