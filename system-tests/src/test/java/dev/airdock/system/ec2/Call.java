package dev.airdock.system.ec2;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A request to AWS. EC2's is a form; SSM's is JSON, and names its action in a header. */
record Call(Map<String, String> headers, String body) {
    static final String TARGET = "X-Amz-Target";

    boolean is(String action) {
        return action().equals(action);
    }

    /** A call of that action that would take effect. */
    boolean does(String action) {
        return is(action) && !isDryRun();
    }

    String action() {
        return isEc2() ? get("Action") : headers.get(TARGET).replaceFirst(".*\\.", "");
    }

    boolean isEc2() {
        return !headers.containsKey(TARGET);
    }

    boolean isDryRun() {
        return get("DryRun").equals("true");
    }

    /** Empty if it is not given. */
    String get(String name) {
        return parameters().getOrDefault(name, "");
    }

    /** The members of a list, such as {@code InstanceId.1} and {@code InstanceId.2}. */
    List<String> list(String name) {
        return numbered(i -> name + "." + i);
    }

    /** Which parameter, such as {@code Filter.1}, holds the filter of that name. */
    Optional<String> filter(String namePattern) {
        List<String> names = numbered(i -> "Filter." + i + ".Name");
        return IntStream.range(0, names.size())
                .filter(i -> names.get(i).matches(namePattern))
                .mapToObj(i -> "Filter." + (i + 1))
                .findFirst();
    }

    private List<String> numbered(IntFunction<String> name) {
        return IntStream.iterate(1, i -> i + 1)
                .mapToObj(name)
                .map(this::get)
                .takeWhile(value -> !value.isEmpty())
                .toList();
    }

    Map<String, String> parameters() {
        Map<String, String> parameters = new TreeMap<>();
        for (String pair : isEc2() ? body.split("&") : new String[0]) {
            String[] parts = (pair + "=").split("=", -1);
            parameters.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
        }
        return parameters;
    }

    Call with(Map<String, String> parameters) {
        return new Call(
                headers,
                parameters.entrySet().stream()
                        .map(pair -> URLEncoder.encode(pair.getKey(), UTF_8) + "="
                                + URLEncoder.encode(pair.getValue(), UTF_8))
                        .collect(Collectors.joining("&")));
    }

    Call without(String namePattern) {
        Map<String, String> parameters = parameters();
        parameters.keySet().removeIf(name -> name.matches(namePattern));
        return with(parameters);
    }
}
