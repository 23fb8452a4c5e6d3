package dev.airdock.zeppelin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.PrintWriter;
import java.util.List;
import org.apache.zeppelin.interpreter.InterpreterResult.Code;
import scala.Console;
import scala.collection.JavaConverters;
import scala.tools.nsc.Settings;
import scala.tools.nsc.interpreter.IMain;
import scala.tools.nsc.interpreter.PresentationCompilerCompleter;
import scala.tools.nsc.interpreter.Results;

/** Scala's REPL, fed a paragraph at a time. */
public final class ScalaShell implements AutoCloseable {
    private final IMain repl;

    /**
     * @param classes where compiled paragraphs go, for the driver to serve to executors
     * @param jars what paragraphs may use beside the process's own class path
     */
    public ScalaShell(File classes, List<String> jars) {
        Settings settings = new Settings();
        // Paragraphs become classes, not objects, so that an executor is sent their values and does not run them again.
        List<String> options = List.of(
                "-usejavacp",
                "-Yrepl-class-based",
                "-Yrepl-outdir",
                classes.getPath(),
                "-classpath",
                String.join(File.pathSeparator, jars));
        settings.processArguments(JavaConverters.asScalaBuffer(options).toList(), true);
        settings.embeddedDefaults(ScalaShell.class.getClassLoader());
        repl = new IMain(settings, new PrintWriter(ParagraphOutput.STREAM, true, UTF_8));
    }

    /** Prints the code's own output and any error, and with {@code echo} each value that it defines. */
    public Code run(String code, boolean echo) {
        repl.printResults_$eq(echo);
        Results.Result result = interpret(code);
        if (result == Results.Incomplete$.MODULE$) {
            // The REPL also waits for more after nothing but comments.
            result = interpret("()\n" + code);
        }
        if (result == Results.Success$.MODULE$) {
            return Code.SUCCESS;
        }
        return result == Results.Incomplete$.MODULE$ ? Code.INCOMPLETE : Code.ERROR;
    }

    private Results.Result interpret(String code) {
        return Console.withOut(ParagraphOutput.STREAM, () -> repl.interpret(code));
    }

    public List<String> completions(String code, int cursor) {
        return JavaConverters.seqAsJavaList(
                new PresentationCompilerCompleter(repl).complete(code, cursor).candidates());
    }

    public ClassLoader classLoader() {
        return repl.classLoader();
    }

    @Override
    public void close() {
        repl.close();
    }
}
