package dev.airdock.core.spec;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads {@code properties}. Keys are not checked against an engine's schema: the engine does that as it starts. */
final class OverridesReader {
    private static final Pattern KEY = Pattern.compile("\\w[\\w.$/-]{0,199}");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\t\\n]]");
    private static final Pattern INTEGER = Pattern.compile("-?(0|[1-9]\\d{0,17})");
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,18}\\.\\d{1,20}([eE][-+]?\\d{1,2})?");

    private OverridesReader() {}

    static Overrides read(Field field) {
        Field.Section engines = field.section(SpecKeys.PROPERTIES.names());
        return new Overrides(
                properties(engines, "cassandra", OverridesReader::typed),
                properties(engines, "spark", OverridesReader::text),
                properties(engines, "zookeeper", OverridesReader::text),
                properties(engines, "zeppelin", OverridesReader::text));
    }

    private static <T> Map<String, T> properties(Field.Section engines, String engine, Function<Field, T> value) {
        Map<String, T> properties = new TreeMap<>();
        engines.get(engine).entries().forEach((key, field) -> {
            if (accepts(engine, key, field)) {
                properties.put(key, value.apply(field));
            }
        });
        return properties;
    }

    private static boolean accepts(String engine, String key, Field field) {
        Optional<String> reserved = ReservedProperties.reason(engine, key);
        if (!KEY.matcher(key).matches()) {
            field.rejectKey("It is not a property's name.", "Write \"name: value\", with no spaces in the name.");
        } else if (reserved.isPresent()) {
            field.rejectKey(reserved.get(), "Remove it.");
        } else if (engine.equals("spark") && !key.startsWith("spark.")) {
            field.rejectKey(
                    "Spark ignores a property that does not start with \"spark.\".",
                    "Write the whole name on one line, as in spark.executor.memory.");
        } else if (engine.equals("zeppelin") && key.startsWith("spark.")) {
            field.rejectKey("It is a property of Spark.", "Move it to properties.spark, which notes use too.");
        } else {
            return true;
        }
        return false;
    }

    static String text(Field field) {
        if (!field.given()) {
            field.rejectKey("It has no value.", "Give one (\"\" for empty text), or remove it.");
        }
        String text = field.verbatim().orElse("");
        if (UNPRINTABLE.matcher(text).find()) {
            field.rejectKey("The value holds a control character.", "Remove that character.");
        }
        return text;
    }

    /** {@code cassandra.yaml} has structure and types. They are the ones that JSON reads back, so specs stay equal. */
    private static Object typed(Field field) {
        if (field.isMapping()) {
            Map<String, Object> entries = new TreeMap<>();
            field.entries().forEach((key, entry) -> entries.put(key, typed(entry)));
            return Collections.unmodifiableMap(entries);
        }
        if (field.isList()) {
            return field.items().stream().map(OverridesReader::typed).toList();
        }
        String text = text(field);
        return field.isUnquoted() ? literal(text) : text;
    }

    private static Object literal(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.valueOf(text);
        }
        if (INTEGER.matcher(text).matches()) {
            long number = Long.parseLong(text);
            return number == (int) number ? (Object) (int) number : (Object) number;
        }
        return DECIMAL.matcher(text).matches() ? Double.valueOf(text) : text;
    }
}
