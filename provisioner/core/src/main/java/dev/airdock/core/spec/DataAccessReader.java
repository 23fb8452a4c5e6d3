package dev.airdock.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code dataAccess}. Which buckets are Airdock's own is for the control plane to say. */
final class DataAccessReader {
    private static final int MOST_GRANTS = 40;
    private static final int MOST_PREFIX_BYTES = 512;
    private static final String EXAMPLE = "Give one such as s3://my-bucket/logs.";
    private static final Pattern URI =
            Pattern.compile("s3[an]?://([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?:/(\\P{Cc}*))?", Pattern.CASE_INSENSITIVE);

    private DataAccessReader() {}

    static List<DataGrant> read(Field field, @Nullable String instanceProfile) {
        if (field.given() && !field.isList()) {
            field.rejectKey("It is not a list.", "List items such as \"- read: s3://my-bucket/logs\".");
        } else if (field.items().size() > MOST_GRANTS) {
            field.rejectKey("There are " + field.items().size() + ".", "Use at most " + MOST_GRANTS + ".");
            return List.of();
        } else if (instanceProfile != null && !field.items().isEmpty()) {
            field.rejectKey(
                    "It is for the role that Airdock makes, and the spec names an instanceProfile instead.",
                    "Remove one of the two.");
        }
        return field.items().stream()
                .flatMap(item -> item(item).stream())
                .distinct()
                .toList();
    }

    /** An address alone is for reading. */
    private static Optional<DataGrant> item(Field item) {
        if (!item.given()) {
            item.rejectKey("The item is empty.", "Fill it in, or remove it.");
        }
        if (!item.isMapping()) {
            return grant(item, false);
        }
        int known = item.violations().size();
        Field.Section section = item.section(SpecKeys.DATA_GRANT.names());
        Field read = section.get("read");
        Field write = section.get("write");
        if (read.given() == write.given() && item.violations().size() == known) {
            item.rejectKey("An item names one address.", "Give it either read or write, which includes reading.");
        }
        return grant(read, false).or(() -> grant(write, true));
    }

    private static Optional<DataGrant> grant(Field field, boolean writes) {
        Optional<DataGrant> grant = field.as(text -> parse(text, writes), "an address in S3", EXAMPLE);
        String prefix = grant.map(DataGrant::prefix).orElse("");
        if (prefix.getBytes(UTF_8).length > MOST_PREFIX_BYTES) {
            field.reject("It is too long.", "Use at most " + MOST_PREFIX_BYTES + " bytes after the bucket.");
        } else if (prefix.endsWith("*")) {
            field.reject(
                    "A star is no wildcard here, so this would allow nothing.",
                    "Name the folder, which includes all that is in it.");
        } else if (!prefix.isEmpty() && ("/" + prefix + "/").matches(".*/\\.{0,2}/.*")) {
            field.reject("It has an empty part, or . or .. as a part.", EXAMPLE);
        }
        return grant;
    }

    private static DataGrant parse(String text, boolean writes) {
        Matcher parts = URI.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException();
        }
        String prefix = parts.group(2) == null ? "" : parts.group(2).replaceFirst("(?<=.)/$", "");
        return DataGrant.of(parts.group(1).toLowerCase(Locale.ROOT), prefix, writes);
    }
}
