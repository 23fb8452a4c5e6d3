package dev.airdock.core.operations;

import org.jspecify.annotations.Nullable;

/**
 * A piece of an operation that has begun.
 *
 * @param node null for a piece of the whole cluster
 * @param percent how much of it is done, where that can be measured
 */
public record Progress(
        @Nullable String node,
        String name,
        Stage stage,
        @Nullable String detail,
        @Nullable Integer percent) {

    public Progress(@Nullable String node, String name, Stage stage, @Nullable String detail) {
        this(node, name, stage, detail, null);
    }

    public enum Stage {
        UNDER_WAY,
        DONE,
        FAILED;

        public static Stage doneIf(boolean done) {
            return done ? DONE : UNDER_WAY;
        }
    }

    /** The piece of the whole cluster for which this is the next thing. */
    public static Progress of(String name, Next<?> next) {
        Stage stage = next instanceof Next.Failed ? Stage.FAILED : Stage.doneIf(next instanceof Next.Done);
        return new Progress(null, name, stage, null);
    }
}
