package dev.airdock.core.spec;

import java.util.Collection;
import java.util.List;

/** The plain form of a value in a spec. The reader also takes others, such as a quoted number. */
sealed interface Shape {
    Shape TEXT = new Text(List.of());
    Shape FLAG = new Flag();
    Shape ANYTHING = new Anything();

    /** The suggestions are for an editor to offer, and other values may be right too. */
    record Text(List<String> suggestions) implements Shape {}

    record Choice(List<String> values) implements Shape {}

    record Count(int least, int most) implements Shape {}

    record Flag() implements Shape {}

    record Anything() implements Shape {}

    record ListOf(Shape item) implements Shape {}

    /** Its keys are the user's own. */
    record MapOf(Shape value) implements Shape {}

    /** A short form, or the whole one. */
    record Either(Shape brief, Shape whole) implements Shape {}

    record Section(List<Setting> keys) implements Shape {
        String[] names() {
            return keys.stream().map(Setting::name).toArray(String[]::new);
        }
    }

    /**
     * One key of a section. Its words are Markdown, with links from {@code docs/}.
     *
     * @param usual what holds when it is left out, in backticks if it is a value
     */
    record Setting(String name, Shape shape, String usual, String meaning) {
        static final String REQUIRED = "required";
    }

    static Section section(Setting... keys) {
        return new Section(List.of(keys));
    }

    static Shape choice(Object[] values) {
        return new Choice(names(List.of(values)));
    }

    static Shape suggesting(Collection<?> values) {
        return new Text(names(values));
    }

    private static List<String> names(Collection<?> values) {
        return values.stream().map(Object::toString).toList();
    }
}
