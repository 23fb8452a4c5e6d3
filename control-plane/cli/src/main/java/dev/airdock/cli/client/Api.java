package dev.airdock.cli.client;

import dev.airdock.api.Problem;
import dev.airdock.cli.terminal.Failure;
import dev.airdock.protocol.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The REST API of one control plane. It uses {@link HttpURLConnection}, which starts far sooner than HttpClient. */
public final class Api {
    private static final int CONNECT_MILLIS = 10_000;
    private static final int READ_MILLIS = 90_000;
    private static final Set<Integer> AWAY = Set.of(502, 503, 504);

    private final String url;
    private final Secret token;

    public Api(Endpoint endpoint) {
        url = endpoint.url().replaceFirst("/+$", "");
        token = new Secret(endpoint.token().reveal().strip());
        if (!url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?")) {
            throw new Failure("'" + url + "' is not the address of a control plane. Use the form http://HOST:PORT.");
        }
        // The JDK would quote a token that it cannot send.
        if (!token.reveal().matches("\\p{Graph}+")) {
            throw new Failure("The token is empty or holds characters that no token has. Copy it again.");
        }
    }

    /** The reply, which is a missing node where it has no body. */
    public JsonNode send(Request request) {
        try (InputStream reply = open(request)) {
            return Json.parse(reply.readAllBytes());
        } catch (IOException e) {
            throw new Unreachable(url, Failure.reason(e));
        } catch (JacksonException e) {
            throw new Failure(url + " did not answer in JSON. Is it the address of an Airdock control plane?", e);
        }
    }

    public <T> T send(Request request, Class<T> type) {
        return Json.as(send(request), type);
    }

    /** A whole list, as one last page. */
    public JsonNode list(Request request) {
        JsonNode page = send(request);
        ObjectNode whole = page.asObject().objectNode();
        ArrayNode items = whole.putArray("items");
        page.path("items").forEach(items::add);
        while (page.hasNonNull("nextPageToken")) {
            page = send(request.query("pageToken", page.path("nextPageToken").asString()));
            page.path("items").forEach(items::add);
        }
        return whole.putNull("nextPageToken");
    }

    /** The body of a successful reply, as it arrives. */
    public InputStream open(Request request) {
        try {
            HttpURLConnection connection = connect(request);
            if (connection.getResponseCode() / 100 == 2) {
                return connection.getInputStream();
            }
            throw failure(connection);
        } catch (IOException e) {
            throw new Unreachable(url, Failure.reason(e));
        }
    }

    private HttpURLConnection connect(Request request) throws IOException {
        HttpURLConnection connection = (HttpURLConnection)
                URI.create(url + "/api/v1" + request.target()).toURL().openConnection();
        connection.setRequestMethod(request.method());
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setReadTimeout(READ_MILLIS);
        connection.setRequestProperty("Authorization", "Bearer " + token.reveal());
        connection.setRequestProperty("Accept", "application/json, application/problem+json, */*;q=0.5");
        request.headers().forEach(connection::setRequestProperty);
        Request.Body body = request.body();
        if (body != null) {
            connection.setRequestProperty("Content-Type", body.type());
            connection.setDoOutput(true);
            body.length().ifPresent(connection::setFixedLengthStreamingMode);
            try (OutputStream out = connection.getOutputStream()) {
                body.content().writeTo(out);
            }
        }
        return connection;
    }

    private Failure failure(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        try (InputStream body = connection.getErrorStream()) {
            if (body != null && String.valueOf(connection.getContentType()).contains("json")) {
                JsonNode problem = Json.parse(body.readAllBytes());
                if (problem.hasNonNull("detail")) {
                    return new Refusal(Json.as(problem, Problem.class));
                }
            }
        }
        if (AWAY.contains(status)) {
            return new Unreachable(url, "HTTP " + status);
        }
        return new Failure(url + " answered HTTP " + status + " and gave no reason. Check the address and the names.");
    }
}
