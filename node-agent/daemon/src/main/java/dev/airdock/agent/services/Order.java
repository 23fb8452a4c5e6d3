package dev.airdock.agent.services;

import dev.airdock.protocol.Assignment;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceSpec;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One service's part of an assignment. */
record Order(long generation, ServiceSpec spec, List<RuntimeRef> available) {
    static @Nullable Order of(Assignment assignment, Service service) {
        return assignment.services().stream()
                .filter(spec -> spec.service() == service)
                .findFirst()
                .map(spec -> new Order(assignment.generation(), spec, assignment.runtimes()))
                .orElse(null);
    }

    RuntimeRef runtime(String name) throws IOException {
        return available.stream()
                .filter(runtime -> runtime.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new IOException("It needs the runtime " + name + ", which the assignment does not list"));
    }
}
