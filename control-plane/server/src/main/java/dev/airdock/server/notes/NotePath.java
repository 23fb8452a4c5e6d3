package dev.airdock.server.notes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.server.http.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A note's path, held to what Zeppelin can keep as folders and a file name and read back unchanged. */
final class NotePath {
    /** A file name has 255 bytes, and Zeppelin adds {@code _ID.zpln}. */
    private static final int MAX_NAME_BYTES = 230;

    private static final int MAX_PATH_BYTES = 1_024;
    /** The full Zeppelin URL-decodes a path until it stops changing, so no encoding can carry a plus sign. */
    private static final Pattern MISREAD = Pattern.compile("[\\p{Cntrl}\\\\%+]");

    private NotePath() {}

    /** Adds the leading slash, and drops doubled slashes and the spaces around names. */
    static String of(String given) {
        List<String> names =
                Arrays.stream(given.split("/", -1)).map(String::strip).toList();
        String path = names.stream().filter(name -> !name.isEmpty()).collect(Collectors.joining("/", "/", ""));
        if (names.get(names.size() - 1).isEmpty()) {
            throw invalid(given, "It does not end in the note's name.", "Give a path such as /reports/sales.");
        }
        if (path.contains("..") || path.contains("/.")) {
            throw invalid(given, "Zeppelin refuses '..', and hides names that begin with a dot.", "Rename it.");
        }
        if (MISREAD.matcher(path).find()) {
            throw invalid(
                    given, "Zeppelin misreads %, +, \\ and control characters in a path.", "Give a path without them.");
        }
        if (bytes(path) > MAX_PATH_BYTES || names.stream().anyMatch(name -> bytes(name) > MAX_NAME_BYTES)) {
            throw invalid(
                    given,
                    "It is too long.",
                    "Keep each name within " + MAX_NAME_BYTES + " bytes and the whole within " + MAX_PATH_BYTES + ".");
        }
        return path;
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }

    private static Refusal invalid(String given, String cause, String fix) {
        return Refusal.invalid("path", given, cause, fix);
    }
}
