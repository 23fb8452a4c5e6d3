package dev.airdock.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.Workbench;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Real Zeppelin and Spark through the gateway. The headless Zeppelin has no pages, so scripts here call it as they do. */
@ExtendWith({Chromium.Shared.class, Workbench.Shared.class})
class GatewayTest {
    private static final String OPEN = "/clusters/" + Workbench.CLUSTER + "/open/";
    private static final String ORIGIN = "http://" + Workbench.CLUSTER + "\\.localhost:\\d+";

    /** Leaves the socket in {@code socket}, and what it hears in {@code heard}. */
    private static final String CONNECT = """
            async () => {
              const ticket = (await (await fetch('/api/security/ticket')).json()).body;
              window.heard = [];
              window.socket = new WebSocket(location.origin.replace('http', 'ws') + '/ws');
              socket.onmessage = message => heard.push(message.data);
              window.say = (op, data) => socket.send(JSON.stringify({op, data, ...ticket}));
              await new Promise((open, fail) => { socket.onopen = open; socket.onerror = fail; });
              return ticket.principal;
            }""";

    private final Chromium chromium;
    private final Api api;

    GatewayTest(Chromium chromium, Workbench workbench) {
        this.chromium = chromium;
        this.api = workbench.api;
    }

    @Test
    void zeppelinKnowsEachUserAndKeepsANotePrivate() {
        try (Visitor owner = chromium.user(api, "gateway owner", "analyst");
                Visitor other = chromium.user(api, "gateway-other", "analyst")) {
            assertThat(openZeppelin(owner)).isEqualTo("gateway owner");
            owner.look("gateway-headless");
            assertThat(openZeppelin(other)).isEqualTo("gateway-other");
            String id = body(call(
                    owner, "POST", "notebook", Map.of("name", "/gateway/private", "notePath", "/gateway/private")));
            String note = "notebook/" + id;
            String paragraph = body(call(owner, "POST", note + "/paragraph", Map.of("text", "%md")));
            List<String> alone = List.of("gateway owner");
            call(
                    owner,
                    "PUT",
                    note + "/permissions",
                    Map.of("owners", alone, "writers", alone, "runners", alone, "readers", List.of("@operator")));

            say(owner, "GET_NOTE", Map.of("id", id));
            hear(owner, "/gateway/private");
            say(
                    owner,
                    "RUN_PARAGRAPH",
                    Map.of("id", paragraph, "paragraph", "%md **heard**", "config", Map.of(), "params", Map.of()));
            hear(owner, "strong");
            say(other, "GET_NOTE", Map.of("id", id));
            hear(other, "Insufficient privileges");
            assertThat(call(other, "GET", note, null).get("status").asString()).isEqualTo("FORBIDDEN");

            api.call("PUT", "/users/gateway-other/role", "{\"role\": \"operator\"}");
            other.page.waitForFunction("socket.readyState === WebSocket.CLOSED");
            other.page.evaluate(CONNECT);
            say(other, "GET_NOTE", Map.of("id", id));
            hear(other, "**heard**");

            api.call("DELETE", "/clusters/" + Workbench.CLUSTER + "/notes/" + id, "");
        }
    }

    @Test
    void aBookmarkLeadsThroughSigningInToItsNote() {
        String bookmark;
        try (Visitor first = chromium.user(api, "gateway-returning", "analyst")) {
            first.page.navigate(OPEN + "zeppelin?note=2ABCDEFGH");
            bookmark = first.page.url();
        }
        try (Visitor later = chromium.stranger(api.url())) {
            later.page.navigate(bookmark);
            later.page.locator("input[name=name]").fill("gateway-returning");
            later.page.locator("input[name=password]").fill(Visitor.PASSWORD);
            later.button("Sign in").click();

            assertThat(bookmark).matches(ORIGIN + "/#/notebook/2ABCDEFGH");
            awaitZeppelin(later);
            assertThat(later.page).hasURL(bookmark);
        }
    }

    @Test
    void sparksPagesLeadToEachOtherAndShowNoSecret() {
        String note = api.importNote(Workbench.CLUSTER, "/gateway/spark", """
                %spark sc.parallelize(1 to 4).count
                print("<" + sc.getConf.get("spark.authenticate.secret") + ">")""");
        api.succeeded(api.call("POST", note + "/runs", ""));
        JsonNode paragraph = api.get(note).at("/paragraphs/0");
        String secret = paragraph.at("/results/msg/0/data").asString().replaceFirst("(?s).*<(\\w{64})>.*", "$1");
        assertThat(secret).hasSize(64);

        try (Visitor analyst = chromium.user(api, "gateway-spark", "analyst")) {
            Page page = analyst.page;
            page.navigate(OPEN + "spark");
            assertThat(page).hasURL(Pattern.compile(ORIGIN + "/spark/master/"));
            follow(page, secret, "a[href^='/spark/proxy/']", "Spark Worker at");
            follow(page, secret, "a[href$='logType=stderr']", "Spark Executor Command");
            Response more =
                    page.waitForResponse(reply -> reply.url().contains("/log/?"), analyst.button("Load New")::click);
            assertThat(more.text()).startsWith("==== Bytes");
            follow(page, secret, "a:text('Back to Master')", "Spark Master at");
            follow(page, secret, "a[href^='app/']", "Executor Summary");
            follow(page, secret, "a:text('Application Detail UI')", "Completed Jobs");
            follow(page, secret, "a:text('Environment')", "spark.authenticate.secret");
            follow(page, secret, "a:text-is('Executors')", "stderr");
            follow(page, secret, "#active-executors-table a:text('stderr')", "Spark Executor Command");

            page.navigate(
                    URI.create(page.url()).resolve("/spark/proxy/unknown/").toString());
            assertThat(analyst.link("See the cluster")).isVisible();
            analyst.look("gateway-notice");
        }
        api.call("DELETE", note, "");
    }

    /** Checks the page that it leaves, and then waits for the text of the next. */
    private static void follow(Page page, String secret, String link, String text) {
        assertThat(page.content()).doesNotContain(secret);
        assertThat((List<?>)
                        page.evaluate("[...document.links].map(link => link.href).filter(to => to.startsWith('http'))"))
                .isNotEmpty()
                .allSatisfy(to -> assertThat((String) to).matches(ORIGIN + "/spark/.*"));
        page.locator(link).first().click();
        assertThat(page.locator("body")).containsText(text);
    }

    /** Returns the name by which Zeppelin knows them. */
    private static Object openZeppelin(Visitor visitor) {
        visitor.page.navigate(OPEN + "zeppelin");
        awaitZeppelin(visitor);
        return visitor.page.evaluate(CONNECT);
    }

    private static void awaitZeppelin(Visitor visitor) {
        if (Installation.isHeadless()) {
            assertThat(visitor.link("Open the notes")).isVisible();
        } else {
            visitor.page.waitForURL(Pattern.compile(ORIGIN + "/(#.*)?$"));
        }
    }

    private static JsonNode call(Visitor visitor, String method, String path, Map<String, ?> body) {
        return JsonMapper.shared().readTree((String) visitor.page.evaluate("""
                async ([method, path, body]) => (await fetch('/api/' + path,
                    {method, body: body && JSON.stringify(body), headers: {'Content-Type': 'application/json'}})).text()
                """, Arrays.asList(method, path, body)));
    }

    private static String body(JsonNode reply) {
        return reply.required("body").asString();
    }

    private static void say(Visitor visitor, String operation, Map<String, ?> data) {
        visitor.page.evaluate("([op, data]) => say(op, data)", List.of(operation, data));
    }

    private static void hear(Visitor visitor, String text) {
        visitor.page.waitForFunction("text => heard.some(message => message.includes(text))", text);
    }
}
