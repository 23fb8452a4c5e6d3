package dev.airdock.server.gateway;

import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Grants;
import dev.airdock.server.http.Refusal;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.NetSocket;
import io.vertx.httpproxy.Body;
import io.vertx.httpproxy.ProxyRequest;
import io.vertx.httpproxy.ProxyResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** Carries a request or a websocket to an engine and back, at the pace of the slower side. It never blocks. */
final class Relay {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Pattern HOLDS_LINKS = Pattern.compile("(text/html|application/json).*");

    private final HttpClient client;
    private final Grants grants;

    Relay(Vertx vertx, Grants grants) {
        this.grants = grants;
        // A paragraph's run holds a connection until it ends.
        client = vertx.createHttpClient(
                new HttpClientOptions().setConnectTimeout(5000), new PoolOptions().setHttp1MaxSize(256));
    }

    Future<Void> carry(Arrival arrival, Passage passage) {
        RequestOptions options = new RequestOptions()
                .setHost(passage.root().getHost())
                .setPort(passage.root().getPort())
                .setURI(passage.uri())
                .setFollowRedirects(false);
        return client.request(options)
                .compose(call -> {
                    // Failures reach the futures too. Without a handler, each closed tab would be logged as an error.
                    call.exceptionHandler(failure -> {});
                    // A change may be the run of a paragraph, which takes as long as it takes.
                    if (arrival.onlyReads()) {
                        call.idleTimeout(PATIENCE.toMillis());
                    }
                    return arrival.isWebSocket() ? tunnel(arrival, passage, call) : forward(arrival, passage, call);
                })
                .recover(failure -> Future.failedFuture(
                        failure instanceof Refusal
                                ? failure
                                : new Refusal(
                                        HttpStatus.SERVICE_UNAVAILABLE,
                                        passage.engine() + " is not answering. The cluster's page shows its state.")));
    }

    private static Future<Void> forward(Arrival arrival, Passage passage, HttpClientRequest call) {
        // No connection serves two requests. An engine may close one just as it is used again, and the proxy library
        // closes it when a browser leaves, and either would fail the request that came next.
        call.putHeader(HttpHeaders.CONNECTION, "close");
        ProxyRequest request = ProxyRequest.reverseProxy(arrival.request()).setURI(passage.uri());
        request.headers().setAll(Headers.toEngine(request.headers(), passage));
        return request.send(call).compose(reply -> {
            MultiMap headers = Headers.toBrowser(reply.headers());
            String location = reply.headers().get(HttpHeaders.LOCATION);
            if (location != null) {
                Optional<String> path = redirect(passage, location);
                if (path.isEmpty()) {
                    drop(reply.proxiedResponse());
                    throw new Refusal(HttpStatus.BAD_GATEWAY, "This page redirects to an address outside the cluster.");
                }
                headers.set(HttpHeaders.LOCATION, arrival.origin() + path.get());
            }
            reply.headers().setAll(headers);
            return relinked(reply, passage.links()).send();
        });
    }

    private static void drop(HttpClientResponse reply) {
        reply.exceptionHandler(reset -> {}).request().reset();
    }

    private static Optional<String> redirect(Passage passage, String location) {
        try {
            return passage.links()
                    .path(passage.root()
                            .resolve(passage.uri().replaceFirst("\\?.*", ""))
                            .resolve(location));
        } catch (IllegalArgumentException notAnAddress) {
            return Optional.empty();
        }
    }

    private static ProxyResponse relinked(ProxyResponse reply, Links links) {
        Body body = reply.getBody();
        return links.inBodies()
                        && HOLDS_LINKS.matcher(String.valueOf(body.mediaType())).matches()
                ? reply.setBody(Body.body(new RelinkedBody(body.stream(), links), -1, body.mediaType()))
                : reply;
    }

    /** The proxy library's own tunnel would queue without limit for a browser that has stopped reading. */
    private Future<Void> tunnel(Arrival arrival, Passage passage, HttpClientRequest call) {
        call.headers().addAll(Headers.ofHandshake(arrival.request().headers())).addAll(passage.headers());
        return call.connect().compose(reply -> {
            if (reply.statusCode() != HttpStatus.SWITCHING_PROTOCOLS.value()) {
                drop(reply);
                throw new Refusal(
                        HttpStatus.BAD_GATEWAY,
                        "Zeppelin refused the websocket, with the status " + reply.statusCode() + ".");
            }
            NetSocket engine = reply.netSocket().pause();
            arrival.request()
                    .resume()
                    .response()
                    .setStatusCode(reply.statusCode())
                    .headers()
                    .addAll(Headers.ofHandshake(reply.headers()));
            return arrival.request()
                    .toNetSocket()
                    .onSuccess(browser -> join(passage.actor(), browser, engine))
                    .onFailure(gone -> engine.close())
                    .mapEmpty();
        });
    }

    private void join(Actor actor, NetSocket browser, NetSocket engine) {
        Runnable hangUp = () -> {
            engine.close();
            browser.close();
        };
        Grants.Watch watch = grants.watch(actor, hangUp);
        for (Future<Void> direction : List.of(browser.pipeTo(engine), engine.pipeTo(browser))) {
            direction.onComplete(ended -> {
                watch.close();
                hangUp.run();
            });
        }
    }
}
