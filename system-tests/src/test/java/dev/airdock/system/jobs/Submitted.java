package dev.airdock.system.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A run, by its route. */
public record Submitted(Api api, String path) {
    /** The cluster is given by its route. */
    public static Submitted to(Api api, String cluster, Map<String, ?> work) {
        return named(api, cluster, "a test", work);
    }

    public static Submitted named(Api api, String cluster, String name, Map<String, ?> work) {
        String body = JsonMapper.shared().writeValueAsString(Map.of("name", name, "work", work));
        return new Submitted(
                api,
                cluster + "/runs/" + api.call("POST", cluster + "/runs", body).get("id"));
    }

    public JsonNode view() {
        return api.get(path);
    }

    public List<String> log() {
        return api.get(path + "/log?from=0&size=1000")
                .get("lines")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    public JsonNode awaitEnd() {
        return awaitEnd(Installation.PATIENCE);
    }

    public JsonNode awaitEnd(Duration patience) {
        return awaitView(Submitted::hasEnded, patience);
    }

    public long awaitPid() {
        return awaitView(run -> run.at("/attempts/0/pid").isNumber())
                .at("/attempts/0/pid")
                .asLong();
    }

    public JsonNode awaitLine(String line) {
        return awaitView(run -> log().contains(line));
    }

    public String describe() {
        return view().toPrettyString() + "\n" + String.join("\n", log());
    }

    private JsonNode awaitView(Predicate<JsonNode> condition) {
        return awaitView(condition, Installation.PATIENCE);
    }

    /** It gives up as soon as the run has ended otherwise. */
    private JsonNode awaitView(Predicate<JsonNode> condition, Duration patience) {
        try {
            JsonNode run = await().atMost(patience)
                    .pollInterval(Duration.ofMillis(200))
                    .until(this::view, now -> hasEnded(now) || condition.test(now));
            assertThat(condition.test(run)).as(this::describe).isTrue();
            return run;
        } catch (ConditionTimeoutException e) {
            throw new AssertionError(describe(), e);
        }
    }

    private static boolean hasEnded(JsonNode run) {
        return run.hasNonNull("finishedAt");
    }
}
