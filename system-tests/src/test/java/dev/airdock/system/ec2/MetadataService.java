package dev.airdock.system.ec2;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.UUID;

/** A stand-in, on loopback, for as much of an instance's metadata service as tells of a spot notice under IMDSv2. */
final class MetadataService implements AutoCloseable {
    private final String token = UUID.randomUUID().toString();
    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    private volatile boolean noticeGiven;

    MetadataService() throws IOException {
        server.createContext(
                "/latest/api/token",
                exchange -> reply(exchange, exchange.getRequestMethod().equals("PUT") ? 200 : 405, token));
        server.createContext("/latest/meta-data/spot/instance-action", exchange -> {
            if (!token.equals(exchange.getRequestHeaders().getFirst("X-aws-ec2-metadata-token"))) {
                reply(exchange, 401, "");
            } else if (noticeGiven) {
                reply(
                        exchange,
                        200,
                        "{\"action\": \"terminate\", \"time\": \""
                                + Instant.now().plusSeconds(120) + "\"}");
            } else {
                reply(exchange, 404, "");
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void giveSpotNotice() {
        noticeGiven = true;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static void reply(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }
}
