package dev.airdock.cli.notes;

import dev.airdock.cli.terminal.Table;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A note in Zeppelin's JSON, as text for a terminal. */
public final class NoteText {
    private NoteText() {}

    /** What the paragraphs printed, each under its title. Prose is no result, so Markdown paragraphs are left out. */
    public static String results(JsonNode note) {
        String text = join(
                "\n\n",
                note.path("paragraphs")
                        .valueStream()
                        .filter(paragraph ->
                                !isMarkdown(paragraph) && !output(paragraph).isEmpty())
                        .map(paragraph -> join("\n", Stream.of(title(paragraph), output(paragraph)))));
        return text.isEmpty() ? "The note printed nothing." : text;
    }

    /** Each paragraph's code, with its last result indented below. */
    static String whole(JsonNode note) {
        return join(
                "\n\n",
                note.path("paragraphs")
                        .valueStream()
                        .map(paragraph -> join(
                                "\n",
                                Stream.of(
                                        title(paragraph),
                                        code(paragraph),
                                        isMarkdown(paragraph)
                                                ? ""
                                                : output(paragraph).indent(4).stripTrailing()))));
    }

    private static String title(JsonNode paragraph) {
        String title = paragraph.path("title").asString("");
        return title.isBlank() ? "" : "## " + title;
    }

    private static String code(JsonNode paragraph) {
        return paragraph.path("text").asString("").strip();
    }

    private static boolean isMarkdown(JsonNode paragraph) {
        return code(paragraph).matches("(?s)%md\\b.*");
    }

    private static String output(JsonNode paragraph) {
        return join("\n", paragraph.path("results").path("msg").valueStream().map(NoteText::message));
    }

    private static String message(JsonNode message) {
        String type = message.path("type").asString("TEXT");
        String data = message.path("data").asString("");
        if (data.isBlank()) {
            return "";
        }
        return switch (type) {
            case "TEXT" -> data.stripTrailing();
            case "TABLE" -> table(data);
            default -> "(" + type + " output; `airdock notes get --output json` has it)";
        };
    }

    /** Zeppelin separates cells with tabs, and the first line is the header. */
    private static String table(String data) {
        List<String[]> lines = data.lines().map(line -> line.split("\t", -1)).toList();
        Table table = new Table(lines.get(0));
        lines.stream().skip(1).forEach(table::row);
        return table.toString();
    }

    private static String join(String separator, Stream<String> parts) {
        return parts.filter(part -> !part.isEmpty()).collect(Collectors.joining(separator));
    }
}
