package dev.airdock.core.spec;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes docs/spec-keys.md. */
final class KeysPage {
    private KeysPage() {}

    static String text() {
        return """
                <!-- Made from SpecKeys.java. SpecReferenceTest says how to renew it. -->
                # The spec's keys

                [The cluster spec](spec.md) has examples and rules, and [spec.schema.json](spec.schema.json) the same keys for an editor.

                | Key | Value | Default | Meaning |
                |---|---|---|---|
                """
                + byPath().entrySet().stream()
                        .map(entry -> "| `%s` | %s | %s | %s |\n"
                                .formatted(
                                        entry.getKey(),
                                        describe(entry.getValue().shape()),
                                        entry.getValue().usual(),
                                        entry.getValue().meaning()))
                        .collect(Collectors.joining());
    }

    /** A list's item is {@code []} in a path, and a key of the user's own {@code NAME}. */
    static Map<String, Shape.Setting> byPath() {
        Map<String, Shape.Setting> keys = new LinkedHashMap<>();
        collect("", SpecKeys.SPEC, keys);
        return keys;
    }

    private static void collect(String path, Shape shape, Map<String, Shape.Setting> keys) {
        if (shape instanceof Shape.Section section) {
            for (Shape.Setting key : section.keys()) {
                String own = path.isEmpty() ? key.name() : path + "." + key.name();
                keys.put(own, key);
                collect(own, key.shape(), keys);
            }
        } else if (shape instanceof Shape.ListOf list) {
            collect(path + "[]", list.item(), keys);
        } else if (shape instanceof Shape.MapOf map) {
            collect(path + ".NAME", map.value(), keys);
        } else if (shape instanceof Shape.Either either) {
            collect(path, either.whole(), keys);
        }
    }

    private static String describe(Shape shape) {
        if (shape instanceof Shape.Choice choice) {
            return choice.values().stream().collect(Collectors.joining("`, `", "`", "`"));
        } else if (shape instanceof Shape.Count count) {
            return count.least() + " to " + count.most();
        } else if (shape instanceof Shape.ListOf list) {
            return list.item() instanceof Shape.Choice ? "list of " + describe(list.item()) : "list";
        } else if (shape instanceof Shape.Either either) {
            return (either.brief() instanceof Shape.Flag && either.whole() instanceof Shape.Section ? "flag or " : "")
                    + describe(either.whole());
        } else if (shape instanceof Shape.Text) {
            return "text";
        }
        return shape instanceof Shape.Flag ? "flag" : "section";
    }
}
