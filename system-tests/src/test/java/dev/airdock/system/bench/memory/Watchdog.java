package dev.airdock.system.bench.memory;

import dev.airdock.system.Linux;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Holds a node's processes to its memory as the kernel would, with no need of root: past the limit, it kills the
 * largest. Only anonymous memory counts, since the kernel would reclaim the rest.
 */
final class Watchdog implements AutoCloseable {
    private static final Pattern ANONYMOUS = Pattern.compile("RssAnon:\\s+(\\d+) kB");
    private static final int LOOKS_PER_LISTING = 10;

    private final Supplier<List<ProcessHandle>> node;
    private final long limitMiB;
    private final List<ProcessHandle> killed = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final ScheduledFuture<?> watch;
    private List<ProcessHandle> processes = List.of();
    private int looks;
    private volatile long peakMiB;

    Watchdog(Supplier<List<ProcessHandle>> node, long limitMiB) {
        this.node = node;
        this.limitMiB = limitMiB;
        watch = timer.scheduleWithFixedDelay(this::look, 0, 100, TimeUnit.MILLISECONDS);
    }

    int kills() {
        return killed.size();
    }

    long peakMiB() {
        return peakMiB;
    }

    @Override
    public void close() throws Exception {
        timer.shutdownNow();
        if (watch.isDone() && !watch.isCancelled()) {
            watch.get();
        }
    }

    private void look() {
        // One that was killed takes a moment to give its memory back.
        List<ProcessHandle> living =
                processes.stream().filter(process -> !killed.contains(process)).toList();
        long usedMiB = living.stream().mapToLong(Watchdog::anonymousKiB).sum() / 1024;
        peakMiB = Math.max(peakMiB, usedMiB);
        if (usedMiB > limitMiB) {
            ProcessHandle largest = living.stream()
                    .max(Comparator.comparingLong(Watchdog::anonymousKiB))
                    .orElseThrow();
            largest.destroyForcibly();
            killed.add(largest);
        }
        // After the sum, since a child that has only just been forked shows its parent's memory.
        if (looks++ % LOOKS_PER_LISTING == 0) {
            processes = node.get();
        }
    }

    private static long anonymousKiB(ProcessHandle process) {
        Matcher line = ANONYMOUS.matcher(Linux.read(process, "status"));
        return line.find() ? Long.parseLong(line.group(1)) : 0;
    }
}
