package dev.airdock.ec2;

import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.core.spec.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a preflight finds missing. A check that cannot be made is a finding too, and the others go on. */
final class Findings {
    private final List<Violation> missing = new ArrayList<>();

    void add(String field, @Nullable String value, String cause, String fix) {
        missing.add(new Violation(field, value, cause, fix));
    }

    <T> Optional<T> ask(Supplier<T> question) {
        try {
            return Optional.of(question.get());
        } catch (RefusedException e) {
            add("account", null, String.valueOf(e.getMessage()), "See docs/aws.md.");
        } catch (NotYetException e) {
            add("account", null, "A check gave up waiting for " + e.getMessage() + ".", "Try again.");
        }
        return Optional.empty();
    }

    List<Violation> all() {
        return missing.stream().distinct().toList();
    }
}
