package dev.airdock.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A note that a user uploads, from any version of Zeppelin, in a form that Zeppelin's import accepts.
 *
 * @param name the note's own name, which before Zeppelin 0.9 was its whole path
 */
public record NoteFile(@Nullable String name, String json) {
    public static final int MAX_BYTES = 32 << 20;

    private static final String EXPORT_AGAIN = " Export the note from Zeppelin again, and send that .zpln file.";

    /** Reads a note file, or throws {@link InvalidNoteException}. */
    public static NoteFile parse(byte[] bytes) {
        JsonNode note = readJson(bytes);
        if (note.has("cells") || note.has("nbformat")) {
            throw new InvalidNoteException(
                    "This is a Jupyter notebook, which Airdock cannot import. Import it in Zeppelin's own web interface, which converts it, or send a .zpln file.");
        }
        if (!note.path("paragraphs").isArray()) {
            throw new InvalidNoteException(
                    "The file is JSON but not a Zeppelin note: it has no list of \"paragraphs\"." + EXPORT_AGAIN);
        }
        String name =
                note.path("name").isString() && !note.path("name").asString().isBlank()
                        ? note.path("name").asString()
                        : null;
        // Zeppelin's import takes the name and the paragraphs, and the rest of a note could only make it fail.
        ObjectNode imported = Json.MAPPER.createObjectNode();
        if (name != null) {
            imported.put("name", name);
        }
        ArrayNode paragraphs = imported.putArray("paragraphs");
        Set<String> ids = new HashSet<>();
        for (JsonNode paragraph : note.path("paragraphs")) {
            if (!paragraph.isObject() || paragraph.path("text").isContainer()) {
                throw new InvalidNoteException(
                        "Paragraph " + (paragraphs.size() + 1) + " is not a Zeppelin paragraph." + EXPORT_AGAIN);
            }
            paragraphs.add(ImportedParagraph.of(paragraph, ids));
        }
        return new NoteFile(name, Json.MAPPER.writeValueAsString(imported));
    }

    /** The body for Zeppelin's {@code POST notebook/import}. */
    public byte[] toImportJson() {
        return json.getBytes(UTF_8);
    }

    private static JsonNode readJson(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new InvalidNoteException("The file is larger than " + (MAX_BYTES >> 20)
                    + " MiB. Clear the note's output in Zeppelin, and export it again.");
        }
        JsonNode note;
        try {
            note = Json.MAPPER.readTree(bytes);
        } catch (JacksonException e) {
            // Jackson has a type for this, but does not always use it.
            if (e.getOriginalMessage().startsWith("Unexpected end-of-input")) {
                throw new InvalidNoteException(
                        "The file is truncated: its JSON stops before the note ends." + EXPORT_AGAIN);
            }
            TokenStreamLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new InvalidNoteException("The file is not valid JSON" + where + "." + EXPORT_AGAIN);
        }
        if (note.isMissingNode()) {
            throw new InvalidNoteException("The file is empty." + EXPORT_AGAIN);
        }
        return note;
    }
}
