package dev.airdock.core.spec;

import java.util.List;
import java.util.stream.Collectors;

/** A spec that cannot be read, or that asks for a cluster that cannot work. */
public final class InvalidSpecException extends RuntimeException {
    private final transient List<Violation> violations;

    public InvalidSpecException(List<Violation> violations) {
        super(violations.stream().map(Violation::describe).collect(Collectors.joining("\n")));
        this.violations = List.copyOf(violations);
    }

    public List<Violation> violations() {
        return violations;
    }
}
