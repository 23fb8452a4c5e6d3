package dev.airdock.zeppelin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.zeppelin.interpreter.InterpreterContext;
import org.apache.zeppelin.interpreter.InterpreterOutput;
import org.apache.zeppelin.interpreter.InterpreterResult.Code;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScalaShellTest {
    private static ScalaShell shell;

    private final InterpreterOutput output = new InterpreterOutput();

    @BeforeAll
    static void open(@TempDir File classes) {
        shell = new ScalaShell(classes, List.of());
    }

    @AfterAll
    static void close() {
        shell.close();
    }

    @BeforeEach
    void enterParagraph() {
        InterpreterContext.set(
                InterpreterContext.builder().setInterpreterOut(output).build());
    }

    @AfterEach
    void leaveParagraph() {
        InterpreterContext.remove();
    }

    @Test
    void laterParagraphsSeeEarlierOnes() throws IOException {
        assertThat(shell.run("val knots = 21", false)).isEqualTo(Code.SUCCESS);
        assertThat(shell.run("println(\"é\")\nval twice = knots * 2", true)).isEqualTo(Code.SUCCESS);

        assertThat(printed()).isEqualTo("é\ntwice: Int = 42\n");
        assertThat(shell.completions("kno", 3)).contains("knots");
    }

    @Test
    void errorsAreShownEvenWithoutEcho() throws IOException {
        assertThat(shell.run("val wrong: Int = \"text\"", false)).isEqualTo(Code.ERROR);
        assertThat(shell.run("sys.error(\"no lift\")", false)).isEqualTo(Code.ERROR);

        assertThat(printed()).contains("type mismatch", "RuntimeException: no lift");
    }

    @Test
    void commentsAreACompleteParagraphAndAnOpenBlockIsNot() {
        assertThat(shell.run("// nothing yet", true)).isEqualTo(Code.SUCCESS);
        assertThat(shell.run("if (true) {", true)).isEqualTo(Code.INCOMPLETE);
    }

    private String printed() throws IOException {
        output.flush();
        return new String(output.toByteArray(), UTF_8);
    }
}
