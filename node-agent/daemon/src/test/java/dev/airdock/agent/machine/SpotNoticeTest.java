package dev.airdock.agent.machine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a stand-in on loopback that, like the real service under IMDSv2, answers nothing without a token. */
class SpotNoticeTest {
    private HttpServer metadata;
    private volatile int noticeStatus = 404;

    @BeforeEach
    void serve() throws IOException {
        metadata = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        metadata.createContext("/latest/api/token", exchange -> {
            boolean proper = exchange.getRequestMethod().equals("PUT")
                    && exchange.getRequestHeaders().containsKey("X-aws-ec2-metadata-token-ttl-seconds");
            reply(exchange, proper ? 200 : 400, "a-token");
        });
        metadata.createContext("/latest/meta-data/spot/instance-action", exchange -> {
            boolean known = "a-token".equals(exchange.getRequestHeaders().getFirst("X-aws-ec2-metadata-token"));
            reply(exchange, known ? noticeStatus : 401, "{}");
        });
        metadata.start();
    }

    @AfterEach
    void stop() {
        metadata.stop(0);
    }

    @Test
    void onlyTheNoticeItselfCounts() throws IOException {
        SpotNotice notice = notice("false").orElseThrow();
        assertThat(notice.isGiven()).isFalse();

        noticeStatus = 429;
        assertThatThrownBy(notice::isGiven).hasMessageContaining("429");

        noticeStatus = 200;
        assertThat(notice.isGiven()).isTrue();
    }

    @Test
    void theStandardVariableTurnsItOff() {
        assertThat(notice("TRUE")).isEmpty();
    }

    private Optional<SpotNotice> notice(String disabled) {
        return SpotNotice.from(Map.of(
                "AWS_EC2_METADATA_DISABLED",
                disabled,
                "AWS_EC2_METADATA_SERVICE_ENDPOINT",
                "http://127.0.0.1:" + metadata.getAddress().getPort()));
    }

    private static void reply(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }
}
