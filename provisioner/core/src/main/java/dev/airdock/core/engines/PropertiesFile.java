package dev.airdock.core.engines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** Writes what {@link Properties} reads. Equal maps give equal text. */
final class PropertiesFile {
    private PropertiesFile() {}

    /** The text is ASCII, so it reads the same in whichever encoding an engine assumes. */
    static String of(Map<String, ?> values) {
        Properties properties = new Properties();
        values.forEach((key, value) -> properties.setProperty(key, value.toString()));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            properties.store(bytes, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The first line is the date.
        return bytes.toString(UTF_8)
                .lines()
                .skip(1)
                .sorted()
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }
}
