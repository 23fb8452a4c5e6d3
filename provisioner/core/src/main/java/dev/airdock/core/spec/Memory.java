package dev.airdock.core.spec;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An amount of memory. Every unit is binary, as it is to the JVM and to Spark. */
public record Memory(int mib) {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d{1,3})?)\\h*(?:([kmgt])(?:i?b)?|b)");

    /** Far above any machine, and low enough that a budget's sums cannot overflow. */
    private static final int MOST_MIB = 8 << 20;

    /** Reads {@code 512m}, {@code 4 GB} or {@code 1.5GiB}, rounding up to whole MiB. Only zero needs no unit. */
    @JsonCreator
    public static Memory parse(String text) {
        Matcher size = SIZE.matcher(text.equals("0") ? "0b" : text);
        if (size.matches()) {
            int power = "bkmgt".indexOf(requireNonNullElse(size.group(2), "b").toLowerCase(Locale.ROOT));
            double mib = Math.ceil(Double.parseDouble(size.group(1)) * Math.pow(1024, power - 2));
            if (mib <= MOST_MIB) {
                return new Memory((int) mib);
            }
        }
        throw new IllegalArgumentException("Not an amount of memory: " + text);
    }

    @JsonValue
    @Override
    public String toString() {
        return mib + "MiB";
    }
}
