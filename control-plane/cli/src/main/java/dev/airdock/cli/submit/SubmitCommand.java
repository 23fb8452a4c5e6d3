package dev.airdock.cli.submit;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.RunRequest;
import dev.airdock.api.RuntimeView;
import dev.airdock.api.Submission;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.runs.NewRun;
import dev.airdock.cli.runs.RunText;
import dev.airdock.cli.runs.RunsCommand;
import dev.airdock.cli.session.Session;
import dev.airdock.cli.terminal.Failure;
import dev.airdock.cli.terminal.Table;
import dev.airdock.cli.terminal.Text;
import dev.airdock.core.spec.Span;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

@Command(
        name = "submit",
        customSynopsis = "airdock submit [--cluster NAME] [FLAGS] FILE [ARGUMENTS...]",
        description = "Run a jar or a Python file as spark-submit would: upload local files, print the log, and exit"
                + " with the job's code.",
        preprocessor = AsTyped.class)
public final class SubmitCommand implements Callable<Integer> {
    private static final int SUPERVISED_RETRIES = 10;

    private final Session session;

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private SparkFlags flags = new SparkFlags();

    @Option(names = "--cluster", paramLabel = "NAME", description = "Default: the only one there is.")
    private @Nullable String cluster;

    @Option(names = "--no-wait", description = "Print the run and return at once.")
    private boolean noWait;

    @Option(names = "--timeout", paramLabel = "TIME", description = "For each attempt, as 90s or 2h.")
    private @Nullable String timeout;

    @Option(names = "--retries", paramLabel = "N", description = "How many more attempts follow one that fails.")
    private @Nullable Integer retries;

    @Option(names = "--supervise", description = "The same as --retries " + SUPERVISED_RETRIES + ".")
    private boolean supervise;

    @Option(names = "--streaming", description = "Start it again whenever it ends, until it is cancelled.")
    private boolean streaming;

    @Option(names = "--kill", paramLabel = "ID", description = "Cancel a run instead.")
    private @Nullable Long kill;

    @Option(names = "--status", paramLabel = "ID", description = "Show a run instead.")
    private @Nullable Long status;

    @Option(names = "--version", description = "Print Spark's version instead.")
    private boolean version;

    @Option(
            names = {"-v", "--verbose"},
            description = "Print what is submitted.")
    private boolean verbose;

    @Parameters(
            paramLabel = "FILE ARGUMENTS",
            parameterConsumer = AsTyped.class,
            description = "A path, an upload's URI or an s3a:// address. All that follows is the job's, as typed.")
    private List<String> words = List.of();

    public SubmitCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (version) {
            printVersion();
        } else if (kill != null) {
            new RunsCommand(session).cancel(cluster(), kill);
        } else if (status != null) {
            new RunsCommand(session).show(cluster(), status);
        } else if (words.isEmpty()) {
            throw wrongUsage("Name the jar or the Python file to run.");
        } else {
            return submit();
        }
        return 0;
    }

    private int submit() throws InterruptedException {
        Span limit = limit();
        Map<String, String> properties = flags.properties(session.terminal());
        String on = cluster();
        Submission submission = flags.submission(session, words.get(0), words.subList(1, words.size()));
        RunRequest request = new RunRequest(
                submission.name(),
                submission.work(),
                limit,
                retries == null && supervise && !streaming ? Integer.valueOf(SUPERVISED_RETRIES) : retries,
                streaming ? true : null);
        if (verbose) {
            session.terminal().progress(RunText.request(new Table(), request).toString());
        }
        boolean detached = "cluster".equalsIgnoreCase(properties.get(Submission.DEPLOY_MODE));
        boolean returnsAtOnce = noWait
                || (detached
                        && Stream.of("spark.yarn.submit.waitAppCompletion", "spark.standalone.submit.waitAppCompletion")
                                .anyMatch(key -> "false".equalsIgnoreCase(properties.get(key))));
        try (Interruption interruption = new Interruption(session, on, !detached && !returnsAtOnce)) {
            Request post = Request.post("clusters", on, "runs").json(request);
            return NewRun.follow(session, on, post, returnsAtOnce, interruption::concerns);
        }
    }

    /** A wrong name, or a control plane that is not there, shows before anything is uploaded. */
    private String cluster() {
        if (cluster != null) {
            return session.api()
                    .send(Request.get("clusters", cluster))
                    .path("name")
                    .asString();
        }
        List<String> names = session.api()
                .list(Request.get("clusters"))
                .path("items")
                .valueStream()
                .map(item -> item.path("name").asString())
                .toList();
        if (names.size() != 1) {
            throw new Failure(
                    names.isEmpty()
                            ? "There is no cluster to run it on. Make one with `airdock apply -f SPEC`."
                            : "Say which cluster with --cluster: " + Text.list(names) + ".");
        }
        return names.get(0);
    }

    private @Nullable Span limit() {
        try {
            return timeout == null ? null : Span.parse(timeout.strip());
        } catch (IllegalArgumentException e) {
            throw wrongUsage("'" + timeout + "' is not a length of time. Write --timeout 90s, 30m or 2h.");
        }
    }

    private void printVersion() {
        JsonNode page = session.api().list(Request.get("runtimes"));
        session.print(
                page,
                () -> Json.items(page, RuntimeView.class).stream()
                        .filter(runtime -> runtime.name().equals("spark"))
                        .map(runtime -> "Spark version " + runtime.version())
                        .findFirst()
                        .orElseThrow(() -> new Failure("The control plane has no Spark runtime.")));
    }

    private ParameterException wrongUsage(String message) {
        return new ParameterException(requireNonNull(spec).commandLine(), message);
    }
}
