package dev.airdock.spark;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/**
 * Takes secrets out of an event, wherever they stand. Spark masks a property by its name, and so misses a secret that
 * code has put into a query, a job's description or an error.
 */
final class EventMask {
    /** Spark's default for {@code spark.redaction.regex}, which a user may have replaced. */
    private static final Pattern SECRET_PROPERTY = Pattern.compile("(?i)secret|password|token|access[.]?key");

    /** The variable in which {@code bin/supplies.sh} lists the cluster's named secrets. */
    private static final String NAMES = "AIRDOCK_SECRETS";

    /** Anything shorter turns up by chance, and the masks would spell it out. */
    private static final int SHORTEST = 8;

    private static final String MASK = "*********(redacted)";

    /** As JSON writes them, with the longest first since one may hold another. */
    private final List<String> secrets;

    /** A secret, or else an escape, in the middle of which none may seem to begin. */
    private final Pattern secretOrEscape;

    EventMask(Stream<String> values) {
        secrets = values.map(String::strip)
                .filter(value -> value.length() >= SHORTEST)
                .map(value -> new String(JsonStringEncoder.getInstance().quoteAsString(value)))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        secretOrEscape = Pattern.compile(
                secrets.stream().map(Pattern::quote).collect(Collectors.joining("|", "(", ")|\\\\(?:u....|.)")));
    }

    static EventMask of(SparkConf conf, Map<String, String> environment) {
        Stream<String> properties = Stream.of(conf.getAll())
                .filter(property -> SECRET_PROPERTY.matcher(property._1()).find())
                .map(property -> property._2());
        Stream<String> named = Stream.of(environment.getOrDefault(NAMES, "").split(" "))
                .map(name -> environment.getOrDefault(name, ""));
        return new EventMask(Stream.concat(properties, named));
    }

    /** Only the values that are text change, so the event can still be read. */
    String apply(String json) {
        if (secrets.stream().noneMatch(json::contains)) {
            return json;
        }
        StringBuilder masked = new StringBuilder();
        int done = 0;
        for (int open = json.indexOf('"'); open >= 0; open = json.indexOf('"', done)) {
            int close = open + 1;
            while (json.charAt(close) != '"') {
                close += json.charAt(close) == '\\' ? 2 : 1;
            }
            String text = json.substring(open + 1, close);
            boolean isName = json.startsWith(":", close + 1);
            masked.append(json, done, open + 1)
                    .append(isName ? text : mask(text))
                    .append('"');
            done = close + 1;
        }
        return masked.append(json, done, json.length()).toString();
    }

    private String mask(String text) {
        return secretOrEscape.matcher(text).replaceAll(found -> found.group(1) == null ? "$0" : MASK);
    }
}
