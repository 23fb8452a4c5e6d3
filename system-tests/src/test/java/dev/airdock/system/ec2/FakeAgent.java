package dev.airdock.system.ec2;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.system.Api;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Enrols from an instance's user data and speaks the agents' protocol, but runs nothing: whatever it is assigned
 * serves at once. All its work is on the one thread that it is given.
 */
final class FakeAgent implements WebSocket.Listener {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final Pattern CONFIG = Pattern.compile("(?m)^config='(.*)'$");
    private static final int MORE_PEERS_THAN_NODES = 100;

    /** A zip with no entries. */
    private static final byte[] NO_NOTES = Arrays.copyOf(new byte[] {'P', 'K', 5, 6}, 22);

    private final JsonNode config;
    private final Map<String, Object> host;
    private final ScheduledExecutorService thread;
    private final HttpClient http;
    private final String key =
            PinnedAuthority.sha256(UUID.randomUUID().toString().getBytes(UTF_8));
    private final StringBuilder incoming = new StringBuilder();

    private JsonNode assignment = JSON.createObjectNode();
    private ScheduledFuture<?> pulse;
    private WebSocket socket;
    private boolean interrupted;

    FakeAgent(String userData, int vcpus, long memoryMiB, ScheduledExecutorService thread) {
        this.config = config(userData);
        this.host = Map.of(
                "agentPid",
                1,
                "root",
                "/var/lib/airdock",
                "java",
                "/usr/bin/java",
                "vcpus",
                vcpus,
                "memoryMiB",
                memoryMiB);
        this.thread = thread;
        this.http = PinnedAuthority.client(config.get("authorityFingerprint").asString());
    }

    static JsonNode config(String userData) {
        return JSON.readTree(
                CONFIG.matcher(userData).results().findFirst().orElseThrow().group(1));
    }

    void powerOn() {
        thread.execute(() -> pulse = thread.scheduleWithFixedDelay(this::beat, 0, 1, TimeUnit.SECONDS));
    }

    void powerOff() {
        thread.execute(() -> {
            pulse.cancel(false);
            hangUp();
        });
    }

    /** As on EC2's two-minute notice. */
    void interrupt() {
        thread.execute(() -> {
            interrupted = true;
            report();
        });
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        incoming.append(part);
        if (last) {
            JsonNode message = JSON.readTree(incoming.toString());
            incoming.setLength(0);
            thread.execute(() -> obey(message));
        }
        from.request(1);
        return null;
    }

    private void beat() {
        if (socket != null && !socket.isInputClosed()) {
            send(Map.of("type", "Heartbeat", "figures", Map.of()));
            return;
        }
        try {
            socket = http.newWebSocketBuilder()
                    .connectTimeout(Duration.ofSeconds(10))
                    .header("Authorization", "Bearer " + key)
                    .header("Airdock-Node", config.get("nodeId").asString())
                    .header("Airdock-Enrolment", config.get("enrolmentToken").asString())
                    .buildAsync(URI.create(config.at("/controlPlanes/0").asString() + "/agent/v1"), this)
                    .join();
            report();
        } catch (CompletionException untilTheNextBeat) {
            hangUp();
        }
    }

    private void obey(JsonNode message) {
        switch (message.get("type").asString()) {
            case "Assign" -> {
                assignment = message.get("assignment");
                report();
            }
            case "RunTask" -> run(message.get("taskId"), message.get("task"));
            case "UrlGrant" ->
                upload(message.get("requestId"), URI.create(message.get("url").asString()));
            default -> {}
        }
    }

    private void run(JsonNode id, JsonNode task) {
        if (task.get("type").asString().equals("BackUpNotes")) {
            send(Map.of(
                    "type", "UrlRequest", "requestId", id, "access", Map.of("method", "PUT", "key", task.get("key"))));
        } else {
            finish(id, Map.of("type", "Done"));
        }
    }

    private void upload(JsonNode taskId, URI url) {
        HttpRequest put = HttpRequest.newBuilder(url)
                .version(HttpClient.Version.HTTP_1_1)
                .PUT(HttpRequest.BodyPublishers.ofByteArray(NO_NOTES))
                .build();
        int status = Api.HTTP
                .sendAsync(put, HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
        finish(
                taskId,
                status == 200
                        ? Map.of(
                                "type",
                                "BackedUp",
                                "sha256",
                                PinnedAuthority.sha256(NO_NOTES),
                                "bytes",
                                NO_NOTES.length,
                                "unreadable",
                                List.of())
                        : Map.of("type", "Failed", "reason", "The store answered " + status));
    }

    private void finish(JsonNode taskId, Map<String, Object> result) {
        send(Map.of("type", "TaskFinished", "taskId", taskId, "result", result));
    }

    private void report() {
        Map<String, Object> answer =
                Map.of("serving", true, "leader", true, "peers", MORE_PEERS_THAN_NODES, "detail", "fake");
        List<?> services = assignment
                .path("services")
                .valueStream()
                .map(spec -> Map.of("service", spec.get("service"), "state", "RUNNING", "pid", 1, "answer", answer))
                .toList();
        send(Map.of(
                "type",
                "Changed",
                "report",
                Map.of(
                        "host", host,
                        "generation", assignment.path("generation").asLong(0),
                        "services", services,
                        "bootstrap", List.of(),
                        "interrupted", interrupted)));
    }

    private void send(Map<String, Object> message) {
        try {
            if (socket != null) {
                socket.sendText(JSON.writeValueAsString(message), true).join();
            }
        } catch (CompletionException untilTheNextBeat) {
            hangUp();
        }
    }

    private void hangUp() {
        if (socket != null) {
            socket.abort();
            socket = null;
        }
    }
}
