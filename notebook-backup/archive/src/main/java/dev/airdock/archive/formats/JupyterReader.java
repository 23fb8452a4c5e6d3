package dev.airdock.archive.formats;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a Jupyter notebook, of format 3 or 4, into a Zeppelin note with a paragraph for each cell. */
final class JupyterReader {
    private static final Pattern FENCE = Pattern.compile("~{4,}+");

    private JupyterReader() {}

    static JsonNode read(JsonNode notebook) {
        ArrayNode cells = NoteJson.MAPPER.createArrayNode();
        notebook.path("cells").forEach(cells::add);
        notebook.path("worksheets").forEach(sheet -> sheet.path("cells").forEach(cells::add));
        JsonNode metadata = notebook.path("metadata");
        ObjectNode note = NoteJson.MAPPER.createObjectNode();
        note.put("name", metadata.path("name").stringValue(""));
        ArrayNode paragraphs = note.putArray("paragraphs");
        String kernel = JupyterCode.interpreterFor(language(metadata));
        JupyterOutputs outputs = new JupyterOutputs();
        for (JsonNode cell : NoteFile.withinLimit(cells)) {
            if (!cell.path("cell_type").isString()) {
                throw new InvalidNoteException(
                        "Cell " + (paragraphs.size() + 1) + " is not a Jupyter cell." + NoteJson.EXPORT_AGAIN);
            }
            fill(paragraphs.addObject(), cell, kernel, outputs);
        }
        return note;
    }

    private static String language(JsonNode metadata) {
        return Stream.of("/kernelspec/language", "/language_info/name", "/language")
                .map(place -> metadata.at(place).stringValue(""))
                .filter(language -> !language.isBlank())
                .findFirst()
                .orElse("python");
    }

    private static void fill(ObjectNode paragraph, JsonNode cell, String kernel, JupyterOutputs outputs) {
        String source = NoteJson.text(cell.has("source") ? cell.get("source") : cell.path("input"));
        paragraph.put("id", cell.at("/metadata/zeppelin/id").stringValue(""));
        ObjectNode config = paragraph.putObject("config");
        String title = cell.at("/metadata/title").stringValue("");
        if (!title.isEmpty()) {
            paragraph.put("title", title);
            config.put("title", true);
        }
        Optional<String> directive = cell.at("/metadata/zeppelin/directive").stringValueOpt();
        if (cell.get("cell_type").asString().equals("code")) {
            paragraph.put(
                    "text",
                    directive
                            .flatMap(kept -> JupyterCode.asExported(kept, source, kernel))
                            .orElseGet(() -> JupyterCode.toParagraph(source, kernel)));
            outputs.results(cell.path("outputs")).ifPresent(results -> paragraph.set("results", results));
        } else {
            String markdown = markdown(cell, source);
            paragraph.put(
                    "text",
                    directive
                            .flatMap(kept -> JupyterCode.asExported(kept, markdown, "md"))
                            .orElse("%md\n" + markdown));
            // Zeppelin shows a paragraph's saved result, so that is where the page has to be.
            outputs.rendered(markdown).ifPresent(results -> {
                paragraph.set("results", results);
                config.put("editorHide", true);
            });
        }
    }

    private static String markdown(JsonNode cell, String source) {
        return switch (cell.get("cell_type").asString()) {
            case "markdown" -> JupyterOutputs.withAttachments(source, cell.path("attachments"));
            case "heading" -> "#".repeat(Math.max(1, Math.min(cell.path("level").intValue(1), 6))) + " " + source;
            default -> fenced(source);
        };
    }

    /** A line of as many tildes as the fence has would end it, and reStructuredText underlines with them. */
    private static String fenced(String text) {
        int longest = FENCE.matcher(text)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(3);
        String fence = "~".repeat(longest + 1);
        return fence + "\n" + text + "\n" + fence;
    }
}
