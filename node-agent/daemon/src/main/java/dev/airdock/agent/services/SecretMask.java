package dev.airdock.agent.services;

import dev.airdock.protocol.ServiceSpec;
import dev.airdock.protocol.Wire;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hides a service's secrets in text that it printed, since an engine may quote the configuration that it rejects. */
record SecretMask(List<String> secrets) implements UnaryOperator<String> {
    /** A value under a telling name, or anything shaped like {@link Secret#generate}'s. */
    private static final Pattern SECRET = Pattern.compile(
            "(?i)(?:password|secret)\\w*[\"']?[ \\t]*[=: ][ \\t]*[\"']?([^\\s\"',;]{6,})|([0-9a-f]{32,})");

    static SecretMask of(ServiceSpec spec) {
        Stream<String> files = spec.files().stream().map(file -> file.content().reveal());
        return new SecretMask(Stream.concat(files, Stream.of(Wire.write(spec.probe()), Wire.write(spec.environment())))
                .flatMap(text -> SECRET.matcher(text).results())
                .map(found -> found.group(found.group(1) != null ? 1 : 2))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList());
    }

    @Override
    public String apply(String text) {
        String masked = text;
        for (String secret : secrets) {
            masked = masked.replace(secret, "(secret)");
        }
        return masked;
    }
}
