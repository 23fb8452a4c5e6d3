package dev.airdock.local;

import static java.util.Objects.requireNonNullElse;

import com.sun.management.OperatingSystemMXBean;
import dev.airdock.core.machines.NoCapacityException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whether this host can hold more local nodes. */
final class HostMemory {
    /** The control plane, PostgreSQL and S3. */
    private static final long RESERVED_MIB = 1_536;

    private static final Pattern AVAILABLE = Pattern.compile("MemAvailable:\\s+(\\d+) kB");
    private static final String FIX = " Use fewer nodes, or stop another local cluster.";

    private final long capacityMiB;

    HostMemory(@Nullable Integer capMiB) {
        // The JDK's figure is the container's limit where there is one.
        long totalMiB =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 20;
        this.capacityMiB = Math.min(totalMiB - RESERVED_MIB, requireNonNullElse(capMiB, Integer.MAX_VALUE));
    }

    /** Running nodes count at their full size, since they may grow into it. */
    void requireUnpromised(long wantedMiB, long promisedMiB) {
        if (wantedMiB + promisedMiB > capacityMiB) {
            throw new NoCapacityException("The nodes need " + gib(wantedMiB) + " of memory, but this machine has "
                    + gib(capacityMiB) + " for local nodes"
                    + (promisedMiB > 0 ? ", and running ones hold " + gib(promisedMiB) + " of it." : ".") + FIX);
        }
    }

    /** Other programs count at their present size. */
    void requireFree(long wantedMiB) {
        long availableMiB = availableMiB();
        if (wantedMiB > availableMiB) {
            throw new NoCapacityException("The nodes need " + gib(wantedMiB) + " of memory, but only "
                    + gib(availableMiB) + " is free on this machine." + FIX);
        }
    }

    private static long availableMiB() {
        try {
            Matcher line = AVAILABLE.matcher(Files.readString(Path.of("/proc/meminfo")));
            return Long.parseLong(line.results().findFirst().orElseThrow().group(1)) >> 10;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String gib(long mib) {
        return String.format(Locale.ROOT, "%.1f GiB", mib / 1024.0);
    }
}
