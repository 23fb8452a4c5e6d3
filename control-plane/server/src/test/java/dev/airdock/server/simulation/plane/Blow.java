package dev.airdock.server.simulation.plane;

import dev.airdock.server.simulation.world.Fault;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.ReflectionUtils;

/** A fault that has struck a kind of step. */
public record Blow(Fault fault, Class<?> step) {
    private static final List<Fault> OF_EVERY_STEP =
            List.of(Fault.CRASH_BEFORE_STEP, Fault.REPEATED_STEP, Fault.CRASH_AFTER_STEP);

    /** All that can strike the steps of those sealed types. */
    public static Stream<Blow> possibleFor(Class<?>... types) {
        return Stream.of(types)
                .flatMap(type -> Stream.of(type.getPermittedSubclasses()))
                .flatMap(step -> OF_EVERY_STEP.stream().map(fault -> new Blow(fault, step)));
    }

    /** It strikes the steps within a step too. */
    static Stream<Blow> at(Fault fault, Object step) {
        if (step instanceof List<?> parts) {
            return parts.stream().flatMap(part -> at(fault, part));
        }
        Stream<Blow> within = Stream.of(step.getClass().getRecordComponents())
                .filter(part -> part.getName().matches("step|writes"))
                .map(RecordComponent::getAccessor)
                .flatMap(part -> at(fault, ReflectionUtils.invokeMethod(part, step)));
        return Stream.concat(Stream.of(new Blow(fault, step.getClass())), within);
    }

    @Override
    public String toString() {
        return fault + " " + step.getSimpleName();
    }
}
