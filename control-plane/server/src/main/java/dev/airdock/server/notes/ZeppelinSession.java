package dev.airdock.server.notes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.protocol.Login;
import java.net.CookieManager;
import java.net.CookiePolicy;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.util.UriComponentsBuilder;

/** Signed-in HTTP to one cluster's Zeppelin. */
final class ZeppelinSession {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    /** One client serves every cluster, and keeps cookies by host. */
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .cookieHandler(new CookieManager(null, CookiePolicy.ACCEPT_ORIGINAL_SERVER))
            .connectTimeout(Duration.ofSeconds(5))
            .build();

    private final URI url;
    private final Supplier<Login> login;

    ZeppelinSession(URI url, Supplier<Login> login) {
        this.url = url;
        this.login = login;
    }

    /** A request under {@code /api}. The values fill the template's braces, and stay text whatever they hold. */
    HttpRequest.Builder request(String template, Object... values) {
        return HttpRequest.newBuilder(UriComponentsBuilder.fromUriString(url.resolve("/api") + template)
                        .encode()
                        .build(values))
                .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
    }

    /** Signs in when Zeppelin asks, which it does at first, after a restart, and when the session has expired. */
    CompletableFuture<HttpResponse<byte[]>> send(HttpRequest request) {
        return exchange(request)
                .thenCompose(reply -> reply.statusCode() == 302 || reply.statusCode() == 401
                        ? exchange(signIn()).thenCompose(signedIn -> exchange(request))
                        : CompletableFuture.completedFuture(reply));
    }

    private HttpRequest signIn() {
        Login account = login.get();
        String form = "userName=" + URLEncoder.encode(account.user(), UTF_8) + "&password="
                + URLEncoder.encode(account.password().reveal(), UTF_8);
        return request("/login")
                .setHeader(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_FORM_URLENCODED_VALUE)
                .timeout(PATIENCE)
                .POST(HttpRequest.BodyPublishers.ofString(form))
                .build();
    }

    private static CompletableFuture<HttpResponse<byte[]>> exchange(HttpRequest request) {
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
    }
}
