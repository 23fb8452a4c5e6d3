package dev.airdock.core.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * The room for jobs' drivers, on each node that has any. Sizing chooses what is null.
 *
 * @param drivers how many may run there at once, with that heap
 * @param driverHeap the heap of a job that asks for none
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record JobDrivers(
        @Nullable Integer drivers, @Nullable Memory driverHeap) {
    /** A node's drivers share the seventeen ports that Spark tries for a web UI. */
    public static final int MOST = 16;

    /** Spark refuses to start with under 450 MiB of usable heap, and a survivor space is not usable. */
    private static final int LEAST_HEAP_MIB = 480;

    /** Null if the spec leaves it all to sizing. */
    static @Nullable JobDrivers read(Field field) {
        Field.Section keys = field.section(SpecKeys.JOBS.names());
        Integer drivers = keys.get("drivers")
                .number(1, MOST, "Say how many may run at once on a node.")
                .orElse(null);
        Memory heap = keys.get("driverHeap")
                .as(Memory::parse, "an amount of memory", "Give a number and a unit, as in 512MiB or 2GiB.")
                .orElse(null);
        if (heap != null && heap.mib() < LEAST_HEAP_MIB) {
            keys.get("driverHeap")
                    .reject(heap + " is too little for Spark to start.", "Give at least " + LEAST_HEAP_MIB + "MiB.");
        }
        return drivers == null && heap == null ? null : new JobDrivers(drivers, heap);
    }
}
