package dev.airdock.server.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.airdock.core.clusters.Standing;
import dev.airdock.core.engines.Zeppelin;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.WebSocket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ZeppelinPagesTest extends BehindGateway {
    private static final String OTHER = "http://other.localhost";

    @Test
    void zeppelinGetsTheUsersLoginAndNothingOfTheBrowsers() {
        Tab.Page page = tab.send(
                "POST",
                "/api/notebook?a=%2F",
                " body",
                "Authorization",
                "Bearer " + ADMIN,
                "Origin",
                tab.origin,
                "X-Watcher-Key",
                "a",
                "X-Forwarded-For",
                "a");

        assertThat(page.text()).endsWith(" /api/notebook?a=%2F body");
        assertSeesOnlyTheLogin(zeppelin.last().headers());
    }

    @Test
    void theWebsocketCarriesBothWaysAsTheUser() {
        WebSocket socket = tab.connect("/ws", tab.origin);
        List<String> heard = new CopyOnWriteArrayList<>();
        String message = "分".repeat(70_000);

        socket.textMessageHandler(heard::add).writeTextMessage(message);

        await().until(() -> heard.equals(List.of(message)));
        assertSeesOnlyTheLogin(zeppelin.last().headers());
        zeppelin.sockets.forEach(engine -> engine.close());
        await().until(socket::isClosed);
    }

    @Test
    void anEngineCanSetNoCookieNorLiftTheOriginsProtection() {
        String query = Stream.of(
                        "Set-Cookie:a=b; Domain=localhost",
                        "Clear-Site-Data:\"cookies\"",
                        "Access-Control-Allow-Origin:*",
                        "Content-Security-Policy:frame-ancestors *",
                        "ETag:\"kept\"")
                .map(header -> "header=" + encode(header))
                .collect(Collectors.joining("&"));

        MultiMap headers = tab.get("/?" + query).headers();

        assertThat(headers.get("ETag")).isEqualTo("\"kept\"");
        assertThat(headers.get("Cache-Control")).isEqualTo("no-store");
        assertThat(headers.getAll("Content-Security-Policy")).containsExactly("frame-ancestors 'self'");
        assertThat(List.of("Set-Cookie", "Clear-Site-Data", "Access-Control-Allow-Origin"))
                .noneMatch(headers::contains);
    }

    @Test
    void aRedirectIsNeverFollowedAndStaysInside() {
        StandIn outsider = standIn(URI.create("http://" + network + "99:8890/"));
        String redirect = "/classic?status=302&header=Location:";

        assertThat(tab.get(redirect + Zeppelin.url(zeppelinAddress()) + "classic/")
                        .location())
                .isEqualTo(tab.origin + "/classic/");
        assertThat(tab.get(redirect + "/new/").location()).isEqualTo(tab.origin + "/new/");
        assertThat(tab.get(redirect + "http://" + network + "99:8890/").status())
                .isEqualTo(502);
        assertThat(outsider.requests).isEmpty();
    }

    @Test
    void anotherOriginMayLinkToAPageAndNoMore() {
        int before = zeppelin.requests.size();

        assertThat(List.of(
                        tab.send("POST", "/api/notebook", "{}", "Origin", OTHER),
                        tab.send(
                                "POST",
                                "/api/notebook",
                                "",
                                "Sec-Fetch-Site",
                                "same-site",
                                "Sec-Fetch-Dest",
                                "document"),
                        tab.get("/api/security/ticket", "Origin", "null"),
                        tab.get("/", "Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "iframe"),
                        tab.get("/worker.js", "Service-Worker", "script")))
                .extracting(Tab.Page::status)
                .containsOnly(403);
        assertThatThrownBy(() -> tab.connect("/ws", OTHER)).hasMessageContaining("403");
        assertThat(zeppelin.requests).hasSize(before);
        assertThat(audited()).contains(user + " false GET /ws");
        assertThat(tab.get("/", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void settingsThatReachEveryoneTakeAnOperator() {
        Tab operator = enter(signedIn("operator"));

        for (String path :
                List.of("/api/interpreter/setting/spark", "/classic/api/helium/enable/a", "/api/log/level/DEBUG")) {
            assertThat(tab.send("PUT", path, "{}").status()).isEqualTo(403);
            assertThat(operator.send("PUT", path, "{}").status()).isEqualTo(200);
        }
        assertThat(tab.send("PUT", "/api/interpreter/setting/restart/spark", "{}")
                        .status())
                .isEqualTo(200);
        assertThat(operator.send("PUT", "/api/notebook-repositories", "{}").status())
                .isEqualTo(403);
        assertThat(audited()).contains(user + " false PUT /api/interpreter/setting/spark");
    }

    @Test
    void aPathThatCouldBeReadTwoWaysIsRefused() {
        for (String way : List.of("../", "%2e%2E/", "..;/", "..%2f", "/../")) {
            assertThat(tab.send("PUT", "/api/notebook/" + way + "interpreter/setting/spark", "{}")
                            .status())
                    .as(way)
                    .isEqualTo(400);
        }
    }

    @Test
    void aStoppedClusterAndASilentEngineAreExplained() {
        put(Standing.Phase.STOPPED);
        Tab.Page stopped = tab.get("/", "Accept", "text/html");
        put(Standing.Phase.RUNNING);
        zeppelin.close();
        Tab.Page silent = tab.get("/api/notebook");
        zeppelin = standIn(Zeppelin.url(zeppelinAddress()));

        assertThat(stopped.status()).isEqualTo(409);
        assertThat(stopped.text()).contains("<h1>", "Start it", Entrance.CONSOLE);
        assertThat(silent.status()).isEqualTo(503);
        assertThat(JsonMapper.shared().readTree(silent.text()).get("message").asString())
                .startsWith("Zeppelin is not answering.");
    }

    @Test
    void noConnectionToAnEngineServesTwoRequests() {
        tab.get("/first");
        HttpConnection first = zeppelin.last().connection();
        tab.get("/second");

        assertThat(zeppelin.last().connection()).isNotSameAs(first);
    }

    private void assertSeesOnlyTheLogin(MultiMap headers) {
        assertThat(headers.names().stream().map(String::toLowerCase))
                .allMatch(header ->
                        header.matches("host|origin|authorization|content-length|connection|upgrade|sec-websocket-.*"));
        assertThat(new String(
                        Base64.getDecoder().decode(headers.get("Authorization").replace("Basic ", "")), UTF_8))
                .startsWith(user + ":@viewer,@analyst:");
        assertThat(headers.get("Origin") + "/")
                .isEqualTo(Zeppelin.url(zeppelinAddress()).toString());
    }
}
