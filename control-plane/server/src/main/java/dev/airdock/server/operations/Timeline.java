package dev.airdock.server.operations;

import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView.StepView;
import dev.airdock.core.operations.Progress;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Planners say only how things stand. This adds when each step began and ended. */
final class Timeline {
    private record Key(@Nullable String node, String name) {}

    private Timeline() {}

    static List<StepView> merge(List<StepView> known, List<Progress> progress, Instant now) {
        Map<Key, StepView> steps = new LinkedHashMap<>();
        known.forEach(step -> steps.put(new Key(step.node(), step.name()), step));
        for (Progress piece : progress) {
            Key key = new Key(piece.node(), piece.name());
            StepView before = steps.get(key);
            // A service's answer goes on changing after its step, which would rewrite the history of a long change.
            if (piece.stage() == Progress.Stage.AT_REST
                    && (before == null || before.state() == OperationState.SUCCEEDED)) {
                continue;
            }
            OperationState state = switch (piece.stage()) {
                case UNDER_WAY -> OperationState.RUNNING;
                case DONE, AT_REST -> OperationState.SUCCEEDED;
                case FAILED -> OperationState.FAILED;
            };
            Instant ended = before != null && before.state() == state ? before.finishedAt() : now;
            steps.put(
                    key,
                    new StepView(
                            piece.node(),
                            piece.name(),
                            state,
                            piece.detail(),
                            piece.percent(),
                            before == null ? now : before.startedAt(),
                            state == OperationState.RUNNING ? null : ended));
        }
        return List.copyOf(steps.values());
    }

    /** Ends the steps that are still under way. Where the operation failed, it was not their doing. */
    static List<StepView> close(List<StepView> steps, OperationState outcome, Instant now) {
        OperationState state = outcome == OperationState.SUCCEEDED ? outcome : OperationState.CANCELLED;
        return steps.stream()
                .map(step -> step.state() == OperationState.RUNNING
                        ? new StepView(
                                step.node(), step.name(), state, step.detail(), step.percent(), step.startedAt(), now)
                        : step)
                .toList();
    }

    static long finished(List<StepView> steps) {
        return steps.stream().filter(step -> step.finishedAt() != null).count();
    }

    /** Whether a step has begun or succeeded. The later list has each of the earlier's in the same place. */
    static boolean movedOn(List<StepView> earlier, List<StepView> later) {
        return IntStream.range(0, later.size())
                .filter(i -> i >= earlier.size()
                        || earlier.get(i).state() != later.get(i).state())
                .mapToObj(i -> later.get(i).state())
                .anyMatch(state -> state == OperationState.RUNNING || state == OperationState.SUCCEEDED);
    }
}
