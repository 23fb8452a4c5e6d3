package dev.airdock.archive.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.archive.obstacles.Interpreters;
import dev.airdock.archive.obstacles.Obstacles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Each value of a note in turn becomes something that it should not be. The note is read, or refused with a cause. */
class NoteFuzzTest {
    private static final JsonMapper JSON = JsonMapper.shared();

    private static final String ZEPPELIN = """
            {"name": "Sales", "defaultInterpreterGroup": "spark", "paragraphs": [
              {"id": "p1", "title": "By day", "text": "%sql select 1", "status": "FINISHED", "user": "admin",
               "dateCreated": "Feb 3, 2017 4:05:06 PM", "dateFinished": "2021-02-03 04:05:06.789",
               "config": {"colWidth": 6, "enabled": true, "editorHide": false,
                          "results": {"0": {"graph": {"mode": "table", "keys": [{"name": "a", "index": 0}]}}}},
               "settings": {"params": {"day": "1"}, "forms": {"day": {"type": "Select", "options": [{"value": "1"}]}}},
               "results": {"code": "SUCCESS", "msg": [{"type": "TABLE", "data": "a\\tb\\n1\\t2\\n"},
                                                      {"type": "IMG", "data": "AAAA"}]}},
              {"text": "%md # Old", "config": {"graph": {"mode": "table"}},
               "result": {"code": "SUCCESS", "type": "HTML", "msg": "<h1>Old</h1>"}}]}""";

    private static final String JUPYTER = """
            {"nbformat": 4, "metadata": {"kernelspec": {"language": "python", "name": "python3"},
                                         "language_info": {"name": "python"}}, "cells": [
              {"cell_type": "markdown", "metadata": {}, "source": ["![](attachment:a.png)"],
               "attachments": {"a.png": {"image/png": "AAAA"}}},
              {"cell_type": "code", "id": "c", "metadata": {"jupyter": {"source_hidden": true}}, "source": "%%sql\\nselect 1",
               "outputs": [{"output_type": "stream", "name": "stdout", "text": ["a\\n"]},
                           {"output_type": "display_data", "data": {"image/svg+xml": ["<svg/>"], "text/html": "<p>"}},
                           {"output_type": "error", "ename": "E", "evalue": "v", "traceback": ["E"]}]}]}""";

    private static final String OLD_JUPYTER = """
            {"nbformat": 3, "metadata": {"name": "Old"}, "worksheets": [{"cells": [
              {"cell_type": "heading", "level": 2, "source": ["Title"]},
              {"cell_type": "code", "language": "python", "input": ["1"],
               "outputs": [{"output_type": "pyout", "text": ["1"], "png": "AAAA"}]}]}]}""";

    private static final JsonNode ODD = JSON.readTree("""
            [null, true, -1, 0.5, 2147483647, 99999999999999999999, 1e400, "", " ", "%", "%%", "%spark(", "\\u0000", "\\n\\t",
             "$1\\\\", [], [null], [[]], [{}], [1], {}, {"a": null}, {"0": []}]""");

    @ParameterizedTest
    @ValueSource(strings = {ZEPPELIN, JUPYTER, OLD_JUPYTER})
    void aNoteIsReadOrRefused(String text) {
        JsonNode clean = JSON.readTree(text);
        use(clean);
        Map<String, String> crashes = new TreeMap<>();
        int accepted = 0;
        for (JsonPointer place : placesIn(clean, JsonPointer.empty())) {
            for (JsonNode odd : ODD) {
                try {
                    use(with(clean, place, odd));
                    accepted++;
                } catch (InvalidNoteException refusal) {
                    assertThat(refusal.getMessage()).isNotBlank();
                } catch (RuntimeException crash) {
                    crashes.putIfAbsent(place.toString(), odd + ": " + crash + "\n");
                }
            }
        }

        assertThat(crashes).isEmpty();
        assertThat(accepted).isGreaterThan(ODD.size());
    }

    /** All that an import and an export do with a note. */
    private static void use(JsonNode file) {
        NoteFile note = NoteFile.parse(JSON.writeValueAsBytes(file));
        Interpreters.Setting spark = new Interpreters.Setting("spark", List.of("spark", "sql"));
        Obstacles.of(note, new Interpreters(Map.of("spark", spark), false, false));
        assertThat(NoteFile.parse(note.toImportJson("/a")).fingerprint()).isEqualTo(note.fingerprint());
        NoteFile.parse(note.toJupyter());
    }

    private static List<JsonPointer> placesIn(JsonNode node, JsonPointer at) {
        List<JsonPointer> places = new ArrayList<>();
        node.forEachEntry((name, value) -> places.add(at.appendProperty(name)));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            places.add(at.appendIndex(i));
        }
        for (JsonPointer child : List.copyOf(places)) {
            places.addAll(placesIn(node.at(child.last()), child));
        }
        return places;
    }

    private static JsonNode with(JsonNode note, JsonPointer place, JsonNode value) {
        JsonNode copy = note.deepCopy();
        JsonNode parent = copy.at(place.head());
        if (parent instanceof ArrayNode list) {
            list.set(place.last().getMatchingIndex(), value);
        } else {
            ((ObjectNode) parent).set(place.last().getMatchingProperty(), value);
        }
        return copy;
    }
}
