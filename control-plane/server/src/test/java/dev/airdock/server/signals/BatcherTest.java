package dev.airdock.server.signals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.CannotCreateTransactionException;

class BatcherTest {
    private final List<List<Integer>> batches = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> begun = new CompletableFuture<>();
    private final CompletableFuture<Void> open = new CompletableFuture<>();

    @Test
    void whatComesDuringOneBatchIsTheNext() {
        assertThat(behindABusyBatch(n -> 10 * n, 1, 2, 3))
                .map(CompletableFuture::join)
                .containsExactly(10, 20, 30);
        assertThat(batches).containsExactly(List.of(1, 2, 3));
    }

    @Test
    void oneBadInputFailsAlone() {
        List<CompletableFuture<Integer>> answers = behindABusyBatch(n -> 12 / n, 2, 0, 3, 4);

        assertThatThrownBy(answers.remove(1)::join).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(answers).map(CompletableFuture::join).containsExactly(6, 4, 3);
    }

    @Test
    void aDatabaseThatIsAwayIsAskedOnce() {
        List<CompletableFuture<Integer>> answers = behindABusyBatch(
                n -> {
                    throw new CannotCreateTransactionException("away");
                },
                1,
                2,
                3);

        answers.forEach(answer -> assertThatThrownBy(answer::join).hasRootCauseMessage("away"));
        assertThat(batches).hasSize(1);
    }

    @Test
    void aCallerThatSharesGetsItsAnswerOrTheErrorItself() {
        Function<Integer, Integer> share =
                Batcher.shared(batch -> batch.stream().map(n -> 12 / n).toList());

        assertThat(IntStream.rangeClosed(1, 4).parallel().boxed().map(share)).containsExactly(12, 6, 4, 3);
        assertThatThrownBy(() -> share.apply(0)).isExactlyInstanceOf(ArithmeticException.class);
    }

    private List<CompletableFuture<Integer>> behindABusyBatch(Function<Integer, Integer> each, Integer... inputs) {
        Batcher<Integer, Integer> batcher = new Batcher<>("test", batch -> {
            if (begun.complete(null)) {
                open.join();
                return batch;
            }
            batches.add(batch);
            return batch.stream().map(each).toList();
        });
        var unused = batcher.submit(-1);
        begun.join();
        List<CompletableFuture<Integer>> answers =
                new ArrayList<>(Stream.of(inputs).map(batcher::submit).toList());
        open.complete(null);
        return answers;
    }
}
