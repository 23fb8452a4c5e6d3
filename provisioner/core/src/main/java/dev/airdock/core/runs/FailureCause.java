package dev.airdock.core.runs;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds, in the end of a driver's output, the line that says why it failed. */
public final class FailureCause {
    private static final int LONGEST_QUOTE = 500;
    private static final int KILLED = 128 + 9;
    private static final String TRACEBACK = "Traceback (most recent call last):";
    private static final String UNCAUGHT = "Exception in thread \"main\" ";
    private static final String CAUSED_BY = "Caused by: ";

    /** Up to three words that each hold a digit. Each can match in only one way, since a job may print long numbers. */
    private static final String TIME = "([^\\s\\d]*+\\d\\S*+ ++){0,3}";

    /** A logger's line, which has its level first, or after the time. */
    private static final Pattern LOGGED = Pattern.compile(TIME + "(TRACE|DEBUG|INFO|WARN|ERROR|FATAL) .*");

    private static final Pattern CHATTER = Pattern.compile(TIME + "(TRACE|DEBUG|INFO|WARN) .*");

    private FailureCause() {}

    public static String of(int exitCode, List<String> lastLines) {
        String ended = "The driver exited with code " + exitCode;
        if (exitCode == KILLED) {
            return ended + ": it was killed, as it is when it takes more memory than spark.driver.memory and"
                    + " spark.driver.memoryOverhead allow.";
        }
        return python(lastLines)
                .or(() -> java(lastLines))
                .or(() -> last(lastLines, line -> line.startsWith("Error: ")))
                .or(() -> last(
                        lastLines,
                        line -> isMessage(line) && !CHATTER.matcher(line).matches()))
                .map(quote -> ended + ": " + quote)
                .orElse(ended + ".");
    }

    /** Python ends with the exception. Where that came from Java, Py4J puts Java's on the next line. */
    private static Optional<String> python(List<String> lines) {
        List<String> rest = from(lines, TRACEBACK).stream()
                .skip(1)
                .filter(line -> isMessage(line) && !LOGGED.matcher(line).matches())
                .toList();
        if (rest.size() > 1 && rest.get(1).startsWith(": ")) {
            return Optional.of(withRoot(rest.get(1).substring(2), rest));
        }
        return rest.stream().findFirst().map(FailureCause::quote);
    }

    private static Optional<String> java(List<String> lines) {
        List<String> trace = from(lines, UNCAUGHT);
        return trace.stream().findFirst().map(head -> withRoot(head.substring(UNCAUGHT.length()), trace));
    }

    private static String withRoot(String head, List<String> trace) {
        String quoted = quote(head);
        return last(trace, line -> line.startsWith(CAUSED_BY))
                .filter(root ->
                        !quoted.contains(root.substring(CAUSED_BY.length() - 1).strip()))
                .map(root -> quoted + "\n" + root)
                .orElse(quoted);
    }

    /** From the last line that begins so. */
    private static List<String> from(List<String> lines, String start) {
        for (int i = lines.size() - 1; i >= 0; i--) {
            if (lines.get(i).startsWith(start)) {
                return lines.subList(i, lines.size());
            }
        }
        return List.of();
    }

    private static Optional<String> last(List<String> lines, Predicate<String> wanted) {
        return lines.stream().filter(wanted).reduce((earlier, later) -> later).map(FailureCause::quote);
    }

    /** The frames of a trace are indented. */
    private static boolean isMessage(String line) {
        return !line.isBlank() && !Character.isWhitespace(line.charAt(0));
    }

    private static String quote(String line) {
        String text = line.strip();
        return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "…";
    }
}
