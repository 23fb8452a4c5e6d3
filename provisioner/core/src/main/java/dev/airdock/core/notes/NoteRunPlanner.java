package dev.airdock.core.notes;

import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a note's paragraphs in order, each at most once, and stops at the first that fails. */
public final class NoteRunPlanner {
    /** The one kind of step is the paragraph to send. */
    public record Snapshot(
            List<Paragraph> paragraphs, @Nullable Attempt last) {}

    /** Zeppelin queues a paragraph as it receives it, so after this long it never did. */
    private static final Duration LOST_AFTER = Duration.ofSeconds(30);

    private static final int ERROR_CHARACTERS = 2_000;

    private NoteRunPlanner() {}

    public static Decision<Paragraph> next(Snapshot run, Instant now) {
        List<Paragraph> paragraphs = run.paragraphs();
        Attempt last = run.last();
        int finished = 0;
        if (last != null) {
            int index = paragraphs.stream().map(Paragraph::id).toList().indexOf(last.paragraphId());
            if (index < 0) {
                return new Decision<>(
                        new Next.Failed<>("The running paragraph was deleted or switched off. Run the note again."),
                        List.of());
            }
            Next<Paragraph> outcome = outcome(label(paragraphs, index), paragraphs.get(index), last, now);
            if (!(outcome instanceof Next.Done)) {
                return at(paragraphs, index, outcome);
            }
            finished = index + 1;
        }
        if (finished == paragraphs.size()) {
            return at(paragraphs, finished, new Next.Done<>(Map.of("paragraphs", finished)));
        }
        Paragraph following = paragraphs.get(finished);
        return at(
                paragraphs,
                finished,
                following.isActive()
                        ? new Next.Wait<>("an earlier run of " + label(paragraphs, finished) + " to end")
                        : Next.step(following));
    }

    private static Next<Paragraph> outcome(String label, Paragraph paragraph, Attempt attempt, Instant now) {
        boolean ranAgain = !paragraph.finishedAt().equals(attempt.finishedBefore());
        if (paragraph.isActive()) {
            return new Next.Wait<>(label);
        }
        if (!ranAgain && !attempt.answered()) {
            // Sending it again could repeat a write, and only its author knows whether that is safe.
            return now.isBefore(attempt.sentAt().plus(LOST_AFTER))
                    ? new Next.Wait<>(label)
                    : new Next.Failed<>("Zeppelin has no outcome for " + label
                            + ": it or the control plane restarted during the run. Run the note again.");
        }
        if (paragraph.status().equals("ABORT")) {
            return new Next.Failed<>("The run of " + label + " was cancelled in Zeppelin, or its interpreter stopped.");
        }
        if (paragraph.status().equals("ERROR")) {
            return new Next.Failed<>("The run failed at " + label + ":\n" + shorten(paragraph.output()));
        }
        if (!ranAgain && attempt.refusal() != null) {
            return new Next.Failed<>("Zeppelin refused to run " + label + ": " + shorten(attempt.refusal()));
        }
        return Next.done();
    }

    private static Decision<Paragraph> at(List<Paragraph> paragraphs, int index, Next<Paragraph> next) {
        List<Progress> progress = new ArrayList<>();
        for (int i = 0; i <= index && i < paragraphs.size(); i++) {
            progress.add(Progress.of(label(paragraphs, i), i < index ? Next.done() : next));
        }
        return new Decision<>(next, progress);
    }

    private static String label(List<Paragraph> paragraphs, int index) {
        String title = paragraphs.get(index).title();
        return "paragraph " + (index + 1) + (title.isBlank() ? "" : " (" + title + ")");
    }

    /** The note keeps the whole output; an operation's error keeps its start, where the cause is. */
    private static String shorten(String text) {
        return text.length() <= ERROR_CHARACTERS ? text.strip() : text.substring(0, ERROR_CHARACTERS) + "...";
    }
}
