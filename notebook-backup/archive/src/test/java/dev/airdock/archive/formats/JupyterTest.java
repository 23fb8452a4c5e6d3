package dev.airdock.archive.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class JupyterTest {
    @Test
    void turnsOutputsIntoResults() {
        JsonNode results = paragraphs("""
                {"cells": [{"cell_type": "code", "source": ["a\\n", "b"], "outputs": [
                  {"output_type": "stream", "text": ["é\\n", "1\\n"]},
                  {"output_type": "display_data", "data": {"image/png": "AAAA\\nBB==\\n", "text/plain": "<Figure>"}},
                  {"output_type": "display_data", "data": {"image/jpeg": "CC\\" onload=\\"x"}},
                  {"output_type": "display_data", "data": {"image/svg+xml": ["<svg/>"]}},
                  {"output_type": "execute_result", "data": {"text/html": "<table>", "text/plain": "df"}},
                  {"output_type": "execute_result", "data": {"application/x-widget": {"n": NaN}, "text/plain": "Slider"}},
                  {"output_type": "error", "traceback": ["\\u001b[0;31mKeyError\\u001b[0m", "x"]}]}]}""").at("/0/results");

        assertThat(results.get("code").asString()).isEqualTo("ERROR");
        assertThat(results.get("msg")
                        .valueStream()
                        .map(result -> result.get("type").asString() + " "
                                + result.get("data").asString()))
                .containsExactly(
                        "TEXT é\n1\n",
                        "IMG AAAABB==",
                        "HTML <img src=\"data:image/jpeg;base64,CConload=x\">",
                        "HTML <img src=\"data:image/svg+xml;base64,PHN2Zy8+\">",
                        "HTML <table>",
                        "TEXT Slider",
                        "TEXT KeyError\nx");
    }

    @Test
    void showsMarkdownWithItsPastedImages() {
        JsonNode paragraph = paragraphs("""
                {"cells": [{"cell_type": "markdown", "source": "# Hi\\n![](attachment:my%20shot.png)",
                            "attachments": {"my shot.png": {"image/png": "AAAA"}}}]}""").get(0);

        assertThat(paragraph.get("text").asString()).isEqualTo("%md\n# Hi\n![](data:image/png;base64,AAAA)");
        assertThat(paragraph.at("/results/msg/0/data").asString()).contains("<h1>Hi</h1>", "<img src=\"data:image/png");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            python | x = 1                          | %pyspark⏎x = 1
            Scala  | val x = 1                      | %spark⏎val x = 1
            R      | x <- 1                         | %r⏎x <- 1
            C++17  | int x;                         | %cpp17⏎int x;
            python | %%sql -o frame⏎select 1        | %sql⏎select 1
            python | %%sql select 1⏎from t          | %sql⏎select 1⏎from t
            python | %sql⏎select 1                  | %sql⏎select 1
            python | %sql select 1⏎print(2)         | %pyspark⏎%sql select 1⏎print(2)
            python | %%bash⏎ls                      | %sh⏎ls
            python | %%time⏎a()⏎%matplotlib inline  | %pyspark⏎# %%time⏎a()⏎# %matplotlib inline
            python | s = '''⏎%config⏎'''            | %pyspark⏎s = '''⏎%config⏎'''
            python | s = ("%s"⏎%config)             | %pyspark⏎s = ("%s"⏎%config)
            """)
    void choosesTheInterpreterByKernelAndMagic(String language, String source, String text) {
        String notebook = """
                {"metadata": {"kernelspec": {"language": "%s"}}, "cells": [{"cell_type": "code", "source": %s}]}""".formatted(language, NoteJson.MAPPER.writeValueAsString(source.replace('⏎', '\n')));

        assertThat(paragraphs(notebook).at("/0/text").asString()).isEqualTo(text.replace('⏎', '\n'));
    }

    @Test
    void aRawCellStaysText() {
        JsonNode paragraph = paragraphs("""
                {"cells": [{"cell_type": "raw", "source": "Title\\n~~~~~\\n<b>bold</b>"}]}""").get(0);

        assertThat(paragraph.at("/results/msg/0/data").asString()).contains("Title\n~~~~~\n&lt;b&gt;bold&lt;/b&gt;");
    }

    @Test
    void readsFormatThree() {
        JsonNode paragraphs = paragraphs("""
                {"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "heading", "level": 2, "source": ["Old"]},
                  {"cell_type": "code", "input": ["1"], "outputs": [{"text": ["1"]}, {"png": "AAAA", "text": "f"}]}]}]}""");

        assertThat(paragraphs.findValuesAsString("text")).containsExactly("%md\n## Old", "%pyspark\n1");
        assertThat(paragraphs.at("/1/results").findValuesAsString("type")).containsExactly("TEXT", "IMG");
    }

    @Test
    void leavesUnrenderedTheMarkdownThatWouldOutgrowMemory() {
        String amplified = "[a]: /" + "x".repeat(100_000) + "\\n\\n" + "[a] ".repeat(20_000);
        for (String source : List.of(amplified, "*a* ".repeat(1_000_000))) {
            assertThat(markdown(source).has("results")).isFalse();
        }
        for (String deep : List.of(
                ">".repeat(50_000),
                "*a ".repeat(20_000) + "a* ".repeat(20_000),
                "![".repeat(9_000) + "](a)".repeat(9_000))) {
            assertThat(markdown(deep).get("text").asString()).endsWith(deep);
        }
    }

    @Test
    void anExportedNotebookImportsToTheSameParagraphs() {
        NoteFile note = NoteFile.parse("""
                {"paragraphs": [{"text": "%md\\n# Hi", "title": "T"}, {"text": "%spark\\nval a = 1"}, {"text": "%spark\\na"},
                  {"text": "%sql\\nselect 1"}, {"text": "%pyspark\\nplot()", "results": {"msg": [{"type": "IMG", "data": "AA"}]}},
                  {"text": "%cassandra\\nSELECT 1;"}, {"text": "%spark.conf\\na b"}, {"text": "%jdbc(db=a) select 1"},
                  {"text": "%sql(limit=5)\\nselect 1"}, {"text": "%md one line"}, {"text": "sc.version"}, {"text": "%sh"}]}
                """.getBytes(UTF_8));

        String notebook = new String(note.toJupyter(), UTF_8);

        assertThat(NoteFile.parse(notebook.getBytes(UTF_8)).paragraphs()).isEqualTo(note.paragraphs());
        assertThat(paragraphs(notebook).at("/4/results/msg/0/type").asString()).isEqualTo("IMG");
        assertThat(paragraphs(notebook.replace("%%cassandra", "%%sql"))
                        .at("/5/text")
                        .asString())
                .isEqualTo("%sql\nSELECT 1;");
    }

    private static JsonNode markdown(String source) {
        return paragraphs("{\"cells\": [{\"cell_type\": \"markdown\", \"source\": \"" + source + "\"}]}")
                .get(0);
    }

    private static JsonNode paragraphs(String notebook) {
        return NoteFileTest.paragraphs(NoteFile.parse(notebook.getBytes(UTF_8)));
    }
}
