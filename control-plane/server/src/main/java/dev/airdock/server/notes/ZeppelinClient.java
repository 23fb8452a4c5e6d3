package dev.airdock.server.notes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.airdock.api.NoteRef;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.engines.Zeppelin;
import dev.airdock.core.notes.Paragraph;
import dev.airdock.protocol.Login;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.http.Refusal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The calls that Airdock makes of one cluster's Zeppelin. */
final class ZeppelinClient {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(5))
            .build();

    private final String cluster;
    private final URI api;
    private final Login login;

    private ZeppelinClient(String cluster, URI api, Login login) {
        this.cluster = cluster;
        this.api = api;
        this.login = login;
    }

    /** The cluster must have served, so that its Zeppelin has an address. */
    static ZeppelinClient of(Cluster cluster, Clusters clusters) {
        String address =
                requireNonNull(cluster.zeppelinNode().orElseThrow().found()).address();
        return new ZeppelinClient(
                cluster.name(),
                Zeppelin.url(address).resolve("api"),
                clusters.secrets(cluster.id()).zeppelin());
    }

    /** Once it has read its folder again, Zeppelin lists a {@code #} as its file library escapes it. */
    List<NoteRef> list() {
        return body(call(request("/notebook")))
                .valueStream()
                .map(note -> new NoteRef(
                        note.path("id").asString(), note.path("path").asString().replace("%23", "#")))
                .toList();
    }

    Optional<JsonNode> find(String noteId) {
        HttpResponse<byte[]> reply = call(request("/notebook/{id}", noteId));
        return reply.statusCode() == HttpStatus.NOT_FOUND.value() ? Optional.empty() : Optional.of(body(reply));
    }

    /** Returns the new note's id. */
    String importNote(String path, byte[] json) {
        return body(call(request("/notebook/import?notePath={path}", path).POST(BodyPublishers.ofByteArray(json))))
                .asString();
    }

    /**
     * Zeppelin restarts every interpreter that a deleted note's paragraphs have used, which would end the Spark session
     * of all other notes. So the paragraphs go first, once the note is made small, since each removal saves it.
     */
    void delete(String noteId) {
        boolean opens = refusal(call(request("/notebook/{id}/clear", noteId).PUT(BodyPublishers.noBody())))
                .isEmpty();
        if (opens) {
            find(noteId).ifPresent(note -> note.path("paragraphs").forEach(paragraph -> remove(noteId, paragraph)));
        }
        body(call(request("/notebook/{id}", noteId).DELETE()));
    }

    private void remove(String noteId, JsonNode paragraph) {
        String id = paragraph.path("id").asString();
        if (Paragraph.isActive(paragraph.path("status").asString(""))) {
            stop(noteId, id);
        }
        body(call(request("/notebook/{note}/paragraph/{paragraph}", noteId, id).DELETE()));
    }

    /** Completes when the paragraph has ended, however long that takes, with Zeppelin's message if it refused. */
    CompletableFuture<Optional<String>> run(String noteId, String paragraphId) {
        return send(request("/notebook/run/{note}/{paragraph}", noteId, paragraphId)
                        .POST(BodyPublishers.noBody())
                        .build())
                .thenApply(ZeppelinClient::refusal);
    }

    void stop(String noteId, String paragraphId) {
        body(call(
                request("/notebook/job/{note}/{paragraph}", noteId, paragraphId).DELETE()));
    }

    /** The values fill the template's braces, and stay text whatever they hold. */
    private HttpRequest.Builder request(String template, Object... values) {
        String credentials =
                HttpHeaders.encodeBasicAuth(login.user(), login.password().reveal(), UTF_8);
        return HttpRequest.newBuilder(UriComponentsBuilder.fromUriString(api + template)
                        .encode()
                        .build(values))
                .header(HttpHeaders.AUTHORIZATION, "Basic " + credentials)
                .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
    }

    private static CompletableFuture<HttpResponse<byte[]>> send(HttpRequest request) {
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
    }

    private HttpResponse<byte[]> call(HttpRequest.Builder request) {
        try {
            return send(request.timeout(PATIENCE).build()).join();
        } catch (CompletionException e) {
            throw new Refusal(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "Zeppelin on '" + cluster + "' did not answer (" + e.getCause() + "). "
                            + "Show the cluster to see its state, and try again.");
        }
    }

    private JsonNode body(HttpResponse<byte[]> reply) {
        refusal(reply).ifPresent(message -> {
            throw new Refusal(HttpStatus.BAD_GATEWAY, "Zeppelin on '" + cluster + "' refused: " + message);
        });
        return JSON.readTree(reply.body()).path("body");
    }

    /** Zeppelin's errors are JSON with a message, but its web server's and Shiro's are not. */
    private static Optional<String> refusal(HttpResponse<byte[]> reply) {
        if (reply.statusCode() == HttpStatus.OK.value()) {
            return Optional.empty();
        }
        String status = "status " + reply.statusCode();
        try {
            return Optional.of(JSON.readTree(reply.body()).path("message").asString(status));
        } catch (JacksonException notJson) {
            return Optional.of(status);
        }
    }
}
