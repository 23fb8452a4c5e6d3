package dev.airdock.system.bench.wide;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.bench.Sql;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;

/**
 * Plays scripts, and times their requests and commands. Braces hold a variable's name. A line is one of:
 *
 * <pre>
 * [TOKEN] METHOD PATH [| BODY]  a request, as the admin unless a variable with a token is named
 * airdock ARGUMENTS             a command
 * let NAME = SQL                sets a variable from the database
 * take NAME = (REGEX)           sets one from the last answer
 * await                         waits for the operations that have been asked for
 * cancel                        cancels them first
 * </pre>
 */
final class Tour {
    static final Duration USUAL_PATIENCE = Duration.ofSeconds(10);

    private static final Pattern REQUEST = Pattern.compile("(?:([a-z]+) )?([A-Z]+) (\\S+)(?: \\| (.*))?");
    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");
    private static final String ASKED_FOR =
            "from operation where state = 'RUNNING' and (requested_by <> '(airdock)' or kind = 'libraries') and position > ";

    final Map<String, String> variables = new HashMap<>();

    /** One that goes wrong does not end the tour, so that a run tells of all. */
    final List<String> failures = new ArrayList<>();

    /** For operations to end. */
    Duration patience = USUAL_PATIENCE;

    private final Visitor visitor;
    private final Connection database;
    private final Installation cli;
    private final byte[] upload;
    private String lastAnswer = "";

    /** The position of the last operation that has been waited for, so that one that hangs is waited for only once. */
    private String awaited = "0";

    /** It goes as that API's admin. The upload is what the body <code>{upload}</code> stands for. */
    Tour(Api api, Installation cli, Connection database, byte[] upload) {
        this.visitor = new Visitor(api.url());
        this.database = database;
        this.cli = cli;
        this.upload = upload;
        cli.environment.putAll(Map.of("AIRDOCK_URL", api.url(), "AIRDOCK_TOKEN", api.token()));
        variables.put("admin", api.token());
        variables.putAll(Map.of(
                "node", "main-3",
                "jarName", "report.jar",
                "secretName", "PASSWORD",
                "probe", "readiness",
                "asset", "shell/shell.css",
                "webjar", "htmx.org/2.0.8/dist/htmx.min.js"));
    }

    /** Each time in a new session of the console. It gives up once something has failed. */
    void repeat(String script, int times, Timings timings) {
        long start = System.nanoTime();
        int failed = failures.size();
        for (int i = 0; i < times && failures.size() == failed; i++) {
            play(Script.named("sign-in"), timings);
            play(Script.named(script), timings);
        }
        System.out.printf("%s: %d s%n", script, (System.nanoTime() - start) / 1_000_000_000);
    }

    private void play(List<String> script, Timings timings) {
        for (String line : script) {
            try {
                play(line, timings);
            } catch (Exception e) {
                fail(line, e.toString());
            }
        }
    }

    private void play(String line, Timings timings) throws Exception {
        String[] words = line.split(" ", 4);
        switch (words[0]) {
            case "let" ->
                variables.put(words[1], Sql.column(database, fill(words[3])).get(0));
            case "take" ->
                variables.put(
                        words[1],
                        Pattern.compile(words[3])
                                .matcher(lastAnswer)
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .group(1));
            case "await" -> await();
            case "cancel" -> cancel();
            case "airdock" -> time(line, timings, command(line));
            default -> time(line.split(" \\| ", 2)[0], timings, request(line));
        }
    }

    private void time(String name, Timings timings, Callable<Answer> call) throws Exception {
        long start = System.nanoTime();
        Answer answer = call.call();
        timings.add(name, Duration.ofNanos(System.nanoTime() - start), answer);
        lastAnswer = answer.text();
        if (!answer.succeeded()) {
            int main = Math.max(0, lastAnswer.indexOf("<main"));
            fail(name, lastAnswer.substring(main).replaceAll("<[^>]*>", ""));
        }
    }

    private void fail(String line, String cause) {
        String failure = "%s: %.400s".formatted(line, cause.replaceAll("\\s+", " "));
        System.out.println("Failed: " + failure);
        failures.add(failure);
    }

    private Callable<Answer> command(String line) {
        String[] arguments =
                Pattern.compile(" ").splitAsStream(line).skip(1).map(this::fill).toArray(String[]::new);
        return () -> {
            Installation.Output output = cli.run(arguments);
            // The status ends with its verdict's code, and these installations have open alerts.
            boolean succeeded =
                    arguments[0].equals("status") ? output.out().contains("Control plane:") : output.status() == 0;
            return new Answer(succeeded, output.err() + output.out());
        };
    }

    private Callable<Answer> request(String line) {
        Matcher parts = REQUEST.matcher(line);
        if (!parts.matches()) {
            throw new IllegalArgumentException("It is no request.");
        }
        String token = variables.get(parts.group(1) == null ? "admin" : parts.group(1));
        String path = fill(parts.group(3));
        String body = parts.group(4) == null ? "" : parts.group(4);
        if (body.equals("{upload}")) {
            return () -> visitor.send(token, parts.group(2), path, "application/octet-stream", upload);
        }
        boolean form = !Visitor.isApi(path) && !body.startsWith("{\"");
        String type = form ? "application/x-www-form-urlencoded" : "application/json";
        String filled = form ? fill(body.replace(' ', '+'), value -> URLEncoder.encode(value, UTF_8)) : fill(body);
        return () -> visitor.send(token, parts.group(2), path, type, filled.getBytes(UTF_8));
    }

    private void cancel() throws Exception {
        for (String id : Sql.column(database, "select id " + ASKED_FOR + awaited)) {
            request("POST /api/v1/operations/" + id + "/cancel").call();
        }
        await();
    }

    private void await() throws SQLException {
        String query = "select concat_ws(' ', kind, waiting_for) " + ASKED_FOR + awaited;
        awaited = Sql.column(database, "select max(position) from operation").get(0);
        Awaitility.await()
                .pollInterval(Duration.ofMillis(20))
                .atMost(patience)
                .until(() -> Sql.column(database, query), List::isEmpty);
    }

    private String fill(String text) {
        return fill(text, value -> value);
    }

    private String fill(String text, UnaryOperator<String> encode) {
        return VARIABLE.matcher(text).replaceAll(name -> {
            String value = variables.get(name.group(1));
            if (value == null) {
                throw new IllegalStateException(name.group() + " is not set.");
            }
            return Matcher.quoteReplacement(encode.apply(value));
        });
    }
}
