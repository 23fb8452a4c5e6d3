package dev.airdock.zeppelin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import org.apache.zeppelin.interpreter.InterpreterContext;

/** Sends what a paragraph's thread prints to that paragraph, and what any other thread prints to the log. */
final class ParagraphOutput extends OutputStream {
    private static final PrintStream LOG = System.out;

    /** The process's standard output, from the moment that this class loads. */
    static final PrintStream STREAM = new PrintStream(new ParagraphOutput(), false, UTF_8);

    static {
        System.setOut(STREAM);
    }

    private ParagraphOutput() {}

    @Override
    public void write(int value) throws IOException {
        target().write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        target().write(bytes, offset, length);
    }

    private static OutputStream target() {
        InterpreterContext paragraph = InterpreterContext.get();
        return paragraph == null ? LOG : paragraph.out;
    }
}
