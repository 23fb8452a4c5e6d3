package dev.airdock.server.signals;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Waits for another thread's work. */
public final class Answers {
    private Answers() {}

    /** Throws what the work threw, unwrapped, since callers tell a refusal from a fault by its type. */
    public static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
