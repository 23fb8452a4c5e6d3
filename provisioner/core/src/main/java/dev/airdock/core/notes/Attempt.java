package dev.airdock.core.notes;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The paragraph that a run last sent to Zeppelin. It is stored before it is sent.
 *
 * @param finishedBefore the paragraph's {@link Paragraph#finishedAt} then, which tells this run's outcome from an older
 *     one where the reply was lost
 * @param refusal Zeppelin's message, if it answered with an error
 */
public record Attempt(
        String paragraphId,
        String finishedBefore,
        Instant sentAt,
        boolean answered,
        @Nullable String refusal) {}
