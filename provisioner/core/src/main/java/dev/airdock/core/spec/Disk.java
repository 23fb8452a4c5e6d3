package dev.airdock.core.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of a volume. Like AWS's price list, a spec says GB for what EBS allots in GiB. */
public record Disk(int gib) {
    /** The volume that holds a machine's system. */
    public static final Disk ROOT = new Disk(30);

    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,6}(?:\\.\\d{1,3})?)\\h*([gt])(i?)b?");

    /** Reads {@code 3200GB}, {@code 3.2 TB} or {@code 3TiB}, rounding up to whole GiB. */
    @JsonCreator
    public static Disk parse(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new IllegalArgumentException("Not a disk size: " + text);
        }
        int perTera = size.group(3).isEmpty() ? 1000 : 1024;
        int factor = size.group(2).equalsIgnoreCase("t") ? perTera : 1;
        return new Disk((int) Math.ceil(new BigDecimal(size.group(1))
                .multiply(BigDecimal.valueOf(factor))
                .doubleValue()));
    }

    @JsonValue
    @Override
    public String toString() {
        return gib + "GB";
    }
}
