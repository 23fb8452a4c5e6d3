package org.apache.zeppelin.spark;

import dev.airdock.zeppelin.NoteContext;
import dev.airdock.zeppelin.ScalaShell;
import java.io.File;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.SparkStatusTracker;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.ShutdownHookManager;
import org.apache.spark.util.Utils;
import org.apache.zeppelin.interpreter.InterpreterContext;
import org.apache.zeppelin.interpreter.InterpreterGroup;
import org.apache.zeppelin.interpreter.InterpreterResult;
import org.apache.zeppelin.interpreter.InterpreterResult.Code;
import org.apache.zeppelin.interpreter.ZeppelinContext;
import org.apache.zeppelin.interpreter.thrift.InterpreterCompletion;
import scala.Option;
import scala.collection.JavaConverters;

/** The back end of {@code %spark}. Zeppelin 0.10 published none that fits its own Spark interpreter. */
public final class SparkScala212Interpreter extends AbstractSparkScalaInterpreter {
    /** The names that every note starts with. An import must come after the line that defines what it imports from. */
    private static final List<String> PRELUDE = List.of("""
            @transient val spark = org.apache.spark.sql.SparkSession.active
            @transient val sc = spark.sparkContext
            @transient val sqlContext = spark.sqlContext
            """, """
            import spark.implicits._
            import spark.sql
            import org.apache.spark.sql.functions._
            import dev.airdock.zeppelin.NoteContext.z
            """);

    /**
     * To make an instance of a paragraph's case class, Spark needs the instance of that paragraph, which it can find by
     * itself only after the paragraph has ended.
     */
    private static final String OFFER_SCOPE =
            "org.apache.spark.sql.catalyst.encoders.OuterScopes.addOuterScope(this);\n";

    private final SparkSession session;
    private final ScalaShell shell;
    private final NoteContext noteContext;
    private final boolean echo;

    /** Zeppelin calls this by reflection, and {@link #open} straight after. */
    public SparkScala212Interpreter(
            SparkConf conf,
            List<String> dependencies,
            Properties properties,
            InterpreterGroup group,
            URLClassLoader unused,
            File classes) {
        // First, so that executors start while the compiler does.
        session = SparkSession.builder()
                .config(conf.set("spark.repl.class.outputDir", classes.getPath()))
                .getOrCreate();
        dependencies.forEach(session.sparkContext()::addJar);
        ShutdownHookManager.registerShutdownDeleteDir(classes);

        List<String> jars = new ArrayList<>(dependencies);
        jars.addAll(JavaConverters.seqAsJavaList(Utils.getLocalUserJarsForShell(conf)));
        shell = new ScalaShell(classes, jars);
        noteContext = new NoteContext(
                group.getInterpreterHookRegistry(),
                Integer.parseInt(properties.getProperty("zeppelin.spark.maxResult", "1000")),
                new Spark3Shims(properties, session));
        echo = Boolean.parseBoolean(properties.getProperty("zeppelin.spark.printREPLOutput", "true"));
    }

    @Override
    public void open() {
        for (String code : PRELUDE) {
            if (shell.run(code, false) != Code.SUCCESS) {
                throw new IllegalStateException("The Scala shell cannot run " + code);
            }
        }
    }

    @Override
    public InterpreterResult interpret(String code, InterpreterContext context) {
        noteContext.makeCurrent();
        Code result = shell.run(code.contains("case class") ? OFFER_SCOPE + code : code, echo);
        return result == Code.INCOMPLETE
                ? new InterpreterResult(Code.ERROR, "The paragraph ends in the middle of an expression.")
                : new InterpreterResult(result);
    }

    @Override
    public List<InterpreterCompletion> completion(String code, int cursor, InterpreterContext context) {
        return shell.completions(code, cursor).stream()
                .map(name -> new InterpreterCompletion(name, name, ""))
                .toList();
    }

    /** The percentage of tasks done in the paragraph's newest job. */
    @Override
    public int getProgress(String jobGroup, InterpreterContext context) {
        SparkStatusTracker tracker = getSparkContext().statusTracker();
        List<SparkStageInfo> stages = Arrays.stream(tracker.getJobIdsForGroup(jobGroup)).max().stream()
                .mapToObj(tracker::getJobInfo)
                .filter(Option::isDefined)
                .flatMapToInt(job -> Arrays.stream(job.get().stageIds()))
                .mapToObj(tracker::getStageInfo)
                .filter(Option::isDefined)
                .map(Option::get)
                .toList();
        long tasks = stages.stream().mapToLong(SparkStageInfo::numTasks).sum();
        long done = stages.stream().mapToLong(SparkStageInfo::numCompletedTasks).sum();
        return tasks == 0 ? 0 : (int) (100 * done / tasks);
    }

    @Override
    public SparkContext getSparkContext() {
        return session.sparkContext();
    }

    @Override
    public SQLContext getSqlContext() {
        return session.sqlContext();
    }

    @Override
    public Object getSparkSession() {
        return session;
    }

    @Override
    public String getSparkUrl() {
        return getSparkContext().uiWebUrl().getOrElse(() -> "");
    }

    @Override
    public ZeppelinContext getZeppelinContext() {
        return noteContext;
    }

    @Override
    public ClassLoader getScalaShellClassLoader() {
        return shell.classLoader();
    }

    @Override
    public void close() {
        session.stop();
        shell.close();
    }
}
