package dev.airdock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.cli.client.Json;
import dev.airdock.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** One run of the CLI, in this process. */
public record Run(int status, String out, String err) {
    public static Run of(
            Map<String, String> environment, Path dist, String input, boolean interactive, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                interactive);
        int status = Main.run(
                terminal,
                environment,
                dist,
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(), err.toString());
    }

    public Run succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    /** The message of a run that failed. */
    public String failure() {
        assertThat(status).as(out + err).isEqualTo(1);
        assertThat(err).doesNotContain("\tat ", "unexpected");
        return err;
    }

    public JsonNode json() {
        return Json.parse(out.getBytes(UTF_8));
    }
}
