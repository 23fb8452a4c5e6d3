package dev.airdock.server.notes;

import dev.airdock.api.Chart;
import dev.airdock.api.ChartRequest;
import dev.airdock.api.NewParagraph;
import dev.airdock.api.Page;
import dev.airdock.api.ParagraphEdit;
import dev.airdock.api.ParagraphView;
import dev.airdock.api.ResultView;
import dev.airdock.api.Role;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.http.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** What users do with one paragraph, other than run it. */
@Component
public class Paragraphs {
    private static final String EDIT = "edit notes";

    private final Audit audit;
    private final Zeppelins zeppelins;
    private final EditClaims claims;

    Paragraphs(Audit audit, Zeppelins zeppelins, EditClaims claims) {
        this.audit = audit;
        this.zeppelins = zeppelins;
        this.claims = claims;
    }

    /** All of them, as one page: a note is read whole anyway. */
    Page<ParagraphView> list(Actor actor, String cluster, String noteId) {
        audit.read(actor, Role.ANALYST, "read notes", cluster);
        return new Page<>(
                NoteJson.whole(zeppelins.as(actor, cluster).note(noteId).read()).paragraphs(), null);
    }

    public ParagraphView get(Actor actor, ParagraphRef at) {
        audit.read(actor, Role.ANALYST, "read notes", at.cluster());
        return NoteJson.paragraph(read(actor, at));
    }

    /** One piece of output, from 0. A viewer gets only what the note's results show. */
    public ResultView result(Actor actor, ParagraphRef at, int index) {
        audit.read(actor, Role.VIEWER, "see notes' results", at.cluster());
        JsonNode json = read(actor, at);
        return result(
                actor.has(Role.ANALYST) ? Optional.of(NoteJson.paragraph(json)) : NoteJson.withoutCode(json), index);
    }

    public ParagraphView add(Actor actor, String cluster, String noteId, NewParagraph request) {
        audit.act(actor, Role.ANALYST, EDIT, cluster, "note=" + noteId + " add");
        requireText(request.text());
        ZeppelinNote note = zeppelins.as(actor, cluster).note(noteId);
        Integer index = request.index();
        if (index != null) {
            int size = note.read().path("paragraphs").size();
            if (index < 0 || index > size) {
                throw Refusal.invalid(
                        "index", index.toString(), "The note has " + size + " paragraphs.", "Give 0 to " + size + ".");
            }
        }
        ZeppelinParagraph paragraph = note.paragraph(note.insert(index));
        return write(paragraph, request.text(), request.title(), paragraph::delete);
    }

    /** Refuses unless the paragraph is still at the revision on which the edit was made. */
    public ParagraphView edit(Actor actor, ParagraphRef at, ParagraphEdit request) {
        audit.act(actor, Role.ANALYST, EDIT, at.cluster(), at.detail());
        requireText(request.text());
        if (request.revision() == null) {
            throw Refusal.invalid(
                    "revision", null, "There is none.", "Give the code.revision that you read, or * to overwrite any.");
        }
        ZeppelinNote note = note(actor, at);
        ZeppelinParagraph paragraph = note.paragraph(at.id());
        return claims.alone(
                paragraph.key(),
                () -> current(paragraph.in(editable(note)), request.revision()),
                before -> write(
                        paragraph,
                        request.text(),
                        request.title(),
                        () -> paragraph.write(NoteJson.text(before), null)));
    }

    public void delete(Actor actor, ParagraphRef at, String revision) {
        audit.act(actor, Role.ANALYST, EDIT, at.cluster(), at.detail() + " delete");
        ZeppelinNote note = note(actor, at);
        ZeppelinParagraph paragraph = note.paragraph(at.id());
        claims.alone(paragraph.key(), () -> current(paragraph.in(note.read()), revision), before -> {
            if (NoteJson.isActive(before)) {
                note.require(NoteRight.WRITE);
                throw Refusal.conflict("The paragraph is running, and once deleted it could no longer be cancelled. "
                        + "Cancel it, and then delete it.");
            }
            paragraph.delete();
            return at;
        });
    }

    /** Saves how one of its tables is drawn, where Zeppelin's own editor finds it too. */
    public Chart draw(Actor actor, ParagraphRef at, int index, ChartRequest request) {
        audit.act(actor, Role.ANALYST, EDIT, at.cluster(), at.detail() + " chart=" + request.type());
        if (request.type() == null) {
            throw Refusal.invalid("type", null, "There is none.", "Use one of " + List.of(Chart.Type.values()) + ".");
        }
        ZeppelinNote note = note(actor, at);
        ZeppelinParagraph paragraph = note.paragraph(at.id());
        JsonNode json = paragraph.in(editable(note));
        ResultView table = result(Optional.of(NoteJson.paragraph(json)), index);
        if (table.chart() == null) {
            throw Refusal.conflict("That result is " + table.type() + ", and only a TABLE can be drawn as a chart.");
        }
        ChartConfig config = new ChartConfig(json, index, table.data());
        paragraph.configure(Map.of("results", config.write(request)));
        return config.read();
    }

    private ZeppelinNote note(Actor actor, ParagraphRef at) {
        return zeppelins.as(actor, at.cluster()).note(at.noteId());
    }

    private JsonNode read(Actor actor, ParagraphRef at) {
        ZeppelinNote note = note(actor, at);
        return note.paragraph(at.id()).in(note.read());
    }

    /** Zeppelin's API writes only the shared copy of a personalised paragraph, which is not the one that a user sees. */
    private static JsonNode editable(ZeppelinNote note) {
        JsonNode json = note.read();
        if (NoteJson.isPersonalised(json)) {
            throw Refusal.conflict("The note is in Zeppelin's personalised mode, where each user has a copy of its "
                    + "paragraphs. Edit it in Zeppelin, or switch it to collaboration mode there.");
        }
        return json;
    }

    /**
     * Zeppelin keeps a text that it has failed to parse, saves it with the next change, and can then no longer load the
     * note. So a refused text is taken back.
     */
    private static ParagraphView write(
            ZeppelinParagraph paragraph, String text, @Nullable String title, Runnable takeBack) {
        paragraph.write(text, title).ifPresent(message -> {
            takeBack.run();
            throw Refusal.invalid(
                    "text",
                    null,
                    "Zeppelin could not take it (" + message + ").",
                    "Options on the first line are written %name(key=value, other=value).");
        });
        JsonNode after = paragraph.read();
        if (title != null && !title.isBlank() && !after.at("/config/title").asBoolean(false)) {
            paragraph.configure(Map.of("title", true));
        }
        return NoteJson.paragraph(after);
    }

    private static JsonNode current(JsonNode json, String revision) {
        if (!revision.equals(ParagraphEdit.ANY) && !revision.equals(NoteJson.revision(json))) {
            throw Refusal.conflict("Someone has changed the paragraph since you read it, so nothing was changed. "
                    + "Read it again, and make your change to the new text.");
        }
        return json;
    }

    public static ResultView result(Optional<ParagraphView> paragraph, int index) {
        return paragraph
                .map(ParagraphView::results)
                .filter(results -> index >= 0 && index < results.size())
                .map(results -> results.get(index))
                .orElseThrow(() -> Refusal.notFound(
                        "The paragraph has no result " + index + ". They count from 0, and a run replaces them."));
    }

    private static void requireText(@Nullable String text) {
        if (text == null) {
            throw Refusal.invalid("text", null, "There is none.", "Give the paragraph's code, such as \"%md Hello\".");
        }
    }
}
