package dev.airdock.core.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Who shares an interpreter, and how many may run.
 *
 * @param per what has a session or a process of its own; of no effect in the shared mode
 * @param drivers how many Spark drivers may run at once; null for sizing to choose
 * @param others the same for the interpreters that are not Spark's
 * @param idleTimeout how long an isolated interpreter may be idle, such as {@code 90s}, {@code 30m} or {@code 1h}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Interpreters(
        Mode mode,
        Per per,
        @Nullable Integer drivers,
        @Nullable Integer others,
        String idleTimeout) {

    /** No note waits for another, nor for a driver of its own to start. */
    public static final Interpreters DEFAULT = new Interpreters(Mode.SCOPED, Per.NOTE, null, null, "1h");

    static final int MOST = 16;

    public enum Mode {
        /** One driver, and one set of variables. */
        SHARED,
        /** One driver, in which each note or user has variables of its own. */
        SCOPED,
        /** A driver for each note or user. */
        ISOLATED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Per {
        NOTE,
        USER;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Duration idleLimit() {
        return Span.parse(idleTimeout).duration();
    }

    static Interpreters read(Field field) {
        Field.Section keys = field.section(SpecKeys.INTERPRETERS.names());
        return new Interpreters(
                keys.get("mode").oneOf(List.of(Mode.values()), "binding mode").orElse(DEFAULT.mode),
                keys.get("per")
                        .oneOf(List.of(Per.values()), "owner of an interpreter")
                        .orElse(DEFAULT.per),
                count(keys.get("drivers")),
                count(keys.get("others")),
                keys.get("idleTimeout")
                        .as(Span::parse, "a time", "Give seconds, minutes or hours, as in 90s, 30m or 1h.")
                        .map(Span::toString)
                        .orElse(DEFAULT.idleTimeout));
    }

    private static @Nullable Integer count(Field field) {
        return field.number(1, MOST, "Say how many may run at once.").orElse(null);
    }
}
