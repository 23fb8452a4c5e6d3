package dev.airdock.server.signals;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.transaction.CannotCreateTransactionException;

/**
 * Does together whatever has come while it did the batch before. One request waits for no other, and a fleet that dials
 * in at once shares its statements and commits.
 */
public final class Batcher<I, O> {
    private static final int MOST = 500;

    private record Request<I, O>(I input, CompletableFuture<O> answer) {}

    private final Function<List<I>, List<O>> work;
    private final Executor thread;
    private final BlockingQueue<Request<I, O>> waiting = new LinkedBlockingQueue<>();

    /** @param work answers in the order of its inputs, and leaves nothing done if it throws */
    public Batcher(String name, Function<List<I>, List<O>> work) {
        this(Executors.newSingleThreadExecutor(Daemons.named(name)), work);
    }

    private Batcher(Executor thread, Function<List<I>, List<O>> work) {
        this.work = work;
        this.thread = thread;
    }

    /** For callers that wait anyway. Whichever of them comes first does the work, so no thread is kept. */
    public static <I, O> Function<I, O> shared(Function<List<I>, List<O>> work) {
        Batcher<I, O> batcher = new Batcher<>(MoreExecutors.newSequentialExecutor(Runnable::run), work);
        return input -> Answers.await(batcher.submit(input));
    }

    /** For work that has nothing to answer. */
    public static <I> Batcher<I, I> of(String name, Consumer<List<I>> work) {
        return new Batcher<>(name, batch -> {
            work.accept(batch);
            return batch;
        });
    }

    public CompletableFuture<O> submit(I input) {
        Request<I, O> request = new Request<>(input, new CompletableFuture<>());
        waiting.add(request);
        thread.execute(() -> {
            List<Request<I, O>> batch = new ArrayList<>();
            if (waiting.drainTo(batch, MOST) > 0) {
                serve(batch);
            }
        });
        return request.answer();
    }

    /** One agent's bad input must not fail the others, but a database that is away is not asked again for each. */
    private void serve(List<Request<I, O>> batch) {
        try {
            List<O> answers = work.apply(batch.stream().map(Request::input).toList());
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).answer().complete(answers.get(i));
            }
        } catch (RuntimeException e) {
            if (batch.size() == 1
                    || e instanceof CannotCreateTransactionException
                    || e instanceof DataAccessResourceFailureException) {
                batch.forEach(request -> request.answer().completeExceptionally(e));
            } else {
                Lists.partition(batch, (batch.size() + 1) / 2).forEach(this::serve);
            }
        }
    }
}
