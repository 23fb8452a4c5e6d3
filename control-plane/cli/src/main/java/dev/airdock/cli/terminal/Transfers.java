package dev.airdock.cli.terminal;

import dev.airdock.api.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Moves files side by side, under one progress bar. The first failure ends it. */
public final class Transfers {
    private static final int AT_ONCE = 4;
    private static final long WORTH_A_BAR_BYTES = 16 << 20;

    private final ProgressBar bar;
    private final String label;
    private long total;
    private long done;

    public Transfers(Terminal terminal, String label) {
        this.bar = new ProgressBar(terminal);
        this.label = label;
    }

    public <F, R> List<R> run(List<F> files, ToLongFunction<F> size, Function<F, R> move) throws InterruptedException {
        begin(files.stream().mapToLong(size).sum());
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            CompletionService<R> ending = new ExecutorCompletionService<>(threads);
            List<Future<R>> moves = files.stream()
                    .map(file -> ending.submit(() -> move.apply(file)))
                    .toList();
            // In the order in which they end, so that a long move hides no failure behind it.
            for (int i = 0; i < moves.size(); i++) {
                ending.take().get();
            }
            List<R> results = new ArrayList<>();
            for (Future<R> one : moves) {
                results.add(one.get());
            }
            return results;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } finally {
            threads.shutdownNow();
            // Moves that are under way heed no interrupt. Short ones get the time to end whole.
            threads.awaitTermination(5, TimeUnit.SECONDS);
            begin(0);
        }
    }

    /** Counts bytes that need not be moved, without showing a bar for them. */
    public synchronized void skip(long bytes) {
        done += bytes;
    }

    public synchronized void advance(long bytes) {
        done += bytes;
        if (total >= WORTH_A_BAR_BYTES) {
            bar.show(label, (int) (100 * done / total), "of " + Bytes.inWords(total));
        }
    }

    private synchronized void begin(long bytes) {
        bar.clear();
        total = bytes;
        done = 0;
    }
}
