package dev.airdock.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/**
 * A command's streams. Results go to standard output and all else to standard error, so that a pipe gets results alone.
 *
 * @param interactive whether a person is there to answer a question
 */
public record Terminal(InputStream in, PrintWriter out, PrintWriter err, boolean interactive) {
    /** Java 17 sees a terminal only where input and output both are one, so the launcher tells of each. */
    public static Terminal ofProcess() {
        return new Terminal(
                System.in,
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                Boolean.getBoolean("airdock.keyboard"));
    }

    public void result(String text) {
        out.println(Text.safe(text));
    }

    /** Writes a file or a pipe the very text, and a screen only what is safe there. */
    public void verbatim(String text) {
        if (isScreen()) {
            result(text);
        } else {
            out.print(text);
            out.flush();
        }
    }

    /** As {@link #verbatim}, for whole lines. */
    public void lines(String text) {
        verbatim(isScreen() ? text : text + "\n");
    }

    public void json(JsonNode json) {
        out.println(Text.safeJson(json.toPrettyString()));
    }

    public void progress(String text) {
        err.println(Text.safe(text));
    }

    public String ask(String question) throws IOException {
        return answerTo(question).strip();
    }

    /** The answer is not shown as it is typed, and keeps its spaces. */
    public String askHidden(String question) {
        Thread onInterrupt = new Thread(() -> stty("echo"));
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        stty("-echo");
        try {
            return answerTo(question);
        } catch (IOException e) {
            throw new Failure("Cannot read the terminal: " + Failure.reason(e) + ".", e);
        } finally {
            stty("echo");
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
            err.println();
        }
    }

    /** The bytes of a file that the user named, where {@code -} is standard input. */
    public byte[] read(Path file, int limitMiB) {
        try (InputStream source = file.toString().equals("-") ? in : Files.newInputStream(file)) {
            byte[] bytes = source.readNBytes((limitMiB << 20) + 1);
            if (bytes.length > limitMiB << 20) {
                throw new Failure(file + " is larger than the limit of " + limitMiB + " MiB. Is it the right file?");
            }
            return bytes;
        } catch (IOException e) {
            throw new Failure("Cannot read " + file + ": " + Failure.reason(e) + ".", e);
        }
    }

    private String answerTo(String question) throws IOException {
        err.print(Text.safe(question));
        err.flush();
        return requireNonNullElse(new BufferedReader(new InputStreamReader(in, UTF_8)).readLine(), "");
    }

    private static void stty(String setting) {
        try {
            if (new ProcessBuilder("stty", setting)
                            .inheritIO()
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    != 0) {
                throw new IOException("stty failed");
            }
        } catch (IOException e) {
            throw new Failure("Cannot hide what is typed: " + Failure.reason(e) + ". Pipe the value in.", e);
        }
    }

    private boolean isScreen() {
        return Boolean.parseBoolean(System.getProperty("airdock.screen", String.valueOf(interactive)));
    }
}
