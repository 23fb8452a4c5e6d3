package dev.airdock.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A cluster that is being changed, as the API shows it. */
public record Watched(Api api, String cluster) {
    public JsonNode ended(JsonNode operation) {
        JsonNode ended = api.ended(operation);
        if (ended.get("state").asString().equals("RUNNING")) {
            ended = api.ended(operation);
        }
        Duration taken = Duration.between(Instant.parse(ended.get("createdAt").asString()), Instant.now());
        System.out.println(ended.get("kind").asString() + ": "
                + ended.get("state").asString() + " after " + taken.toSeconds() + " s");
        return ended;
    }

    public JsonNode succeeds(JsonNode operation) {
        JsonNode ended = ended(operation);
        assertThat(ended.get("state").asString()).as(ended::toPrettyString).isEqualTo("SUCCEEDED");
        return ended;
    }

    /** The nodes on which that step succeeded. */
    public static List<String> steps(JsonNode operation, String name) {
        return operation
                .get("steps")
                .valueStream()
                .filter(step -> step.get("name").asString().equals(name)
                        && step.get("state").asString().equals("SUCCEEDED"))
                .map(step -> step.get("node").asString())
                .toList();
    }

    public void awaitHealthy() {
        await().atMost(Installation.PATIENCE)
                .until(
                        () -> api.get("/clusters/" + cluster),
                        view -> view.get("health").asString().equals("HEALTHY"));
    }

    public JsonNode node(String name) {
        return api.get("/clusters/" + cluster)
                .get("nodes")
                .valueStream()
                .filter(node -> node.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public Map<String, Long> pids() {
        Map<String, Long> pids = new TreeMap<>();
        for (JsonNode node : api.get("/clusters/" + cluster).get("nodes")) {
            for (JsonNode service : node.get("services")) {
                pids.put(
                        node.get("name").asString() + "/" + service.get("name").asString(),
                        service.get("pid").asLong());
            }
        }
        return pids;
    }

    public Set<String> restartedSince(Map<String, Long> before) {
        return pids().entrySet().stream()
                .filter(now -> !now.getValue().equals(before.get(now.getKey())))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }
}
