package dev.airdock.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.server.Browser;
import dev.airdock.server.ServerTest;
import dev.airdock.server.SettledClusters;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Gives each read's parameters, and each field of a JSON body or a form, values that they should not have. None may end in a 500. */
class OddInputTest extends ServerTest {
    private static final List<String> ODD_TEXTS = List.of(
            "",
            "-1",
            "2147483647",
            "9223372036854775807",
            "99999999999999999999d",
            "\0",
            "a\n'%_\\(",
            "+999999999-12-31",
            "999999999-12",
            "AA");

    private static final List<String> ODD_VALUES =
            List.of("null", "-1", "\"\"", "\"\\u0000\"", "[null]", "[\"\"]", "{}", "{\"\": null}");

    /** These have no end, wait for an agent, or ask outside the control plane. */
    private static final String APART = "/live|/error|/api/openapi.*|.*/runtimes/.*|.*/(diagnostics|logs.*)";

    /** These would stop the cluster, or lock other tests out. */
    private static final String DISRUPTIVE = "/(sign-in|sign-out|account).*|/clusters/.*/(stop|delete|restart|replace)";

    private record Handler(Route route, List<Parameter> parameters) {}

    private final String cluster = unique("odd");
    private final Route.Target target = new Route.Target(cluster, UUID.randomUUID(), "none");

    /** One example for each route. */
    private final Map<String, String> broken = new ConcurrentSkipListMap<>();

    @Autowired
    @Qualifier("requestMappingHandlerMapping")
    RequestMappingHandlerMapping mapping;

    @Autowired
    SettledClusters settled;

    /** It has no Zeppelin, so no request is sent on. */
    @BeforeEach
    void addACluster() {
        settled.add(spec(cluster, 1).replace("count:", "services: [cassandra, spark], count:"));
    }

    @AfterEach
    void removeIt() {
        settled.remove(cluster);
    }

    @Test
    void inAQueryOrAPath() {
        Browser browser = signedIn("admin");
        List<Handler> reads = handlers(RequestMethod.GET).toList();

        reads.parallelStream().forEach(read -> {
            Route route = read.route();
            for (String path : oddPaths(read)) {
                note(route, path, route.isApi() ? as(ADMIN, "GET", path, "") : browser.get(path));
            }
        });

        assertThat(reads).hasSizeGreaterThan(100);
        assertThat(broken).isEmpty();
    }

    @Test
    void inABody() {
        int sent = 0;
        for (Handler write : Stream.concat(handlers(RequestMethod.POST), handlers(RequestMethod.PUT))
                .filter(handler -> handler.route().isApi())
                .toList()) {
            Route route = write.route();
            for (Parameter parameter : write.parameters()) {
                for (String body : parameter.isAnnotationPresent(RequestBody.class)
                        ? oddBodies(parameter.getType())
                        : List.<String>of()) {
                    note(route, body, as(ADMIN, route.method(), route.path(target), body));
                    sent++;
                }
            }
        }

        assertThat(sent).isGreaterThan(500);
        assertThat(broken).isEmpty();
    }

    @Test
    void inAForm() {
        Browser browser = signedIn("admin");
        int sent = 0;
        for (Handler form : handlers(RequestMethod.POST)
                .filter(handler -> !handler.route().isApi())
                .filter(handler -> !handler.route().pattern().matches(DISRUPTIVE))
                .toList()) {
            for (String name :
                    form.parameters().stream().flatMap(OddInputTest::queryNames).toList()) {
                for (String odd : ODD_TEXTS) {
                    note(
                            form.route(),
                            name + "=" + odd,
                            browser.post(form.route().path(target), name, odd));
                    sent++;
                }
            }
        }

        assertThat(sent).isGreaterThan(500);
        assertThat(broken).isEmpty();
    }

    private void note(Route route, String input, Reply reply) {
        if (reply.status() == 500) {
            broken.putIfAbsent(route.toString(), input + "\n");
        }
    }

    private Stream<Handler> handlers(RequestMethod method) {
        return mapping.getHandlerMethods().entrySet().stream()
                .filter(handler ->
                        handler.getKey().getMethodsCondition().getMethods().contains(method))
                .flatMap(handler -> handler.getKey().getPatternValues().stream()
                        .filter(pattern -> !pattern.matches(APART))
                        .map(pattern -> new Handler(
                                new Route(method.name(), pattern, null, ""),
                                List.of(handler.getValue().getMethod().getParameters()))));
    }

    private List<String> oddPaths(Handler read) {
        String pattern = read.route().pattern();
        List<String> paths = new ArrayList<>();
        for (String odd : ODD_TEXTS) {
            String encoded = URLEncoder.encode(odd, UTF_8);
            read.parameters().stream()
                    .flatMap(OddInputTest::queryNames)
                    .forEach(name -> paths.add(read.route().path(target) + "?" + name + "=" + encoded));
            String last = pattern.replaceFirst("\\{\\w+}([^{]*)$", encoded + "$1");
            if (!last.equals(pattern)) {
                paths.add(new Route("GET", last, null, "").path(target));
            }
        }
        return paths;
    }

    private static Stream<String> queryNames(Parameter parameter) {
        RequestParam named = parameter.getAnnotation(RequestParam.class);
        if (named != null) {
            return Stream.of(named.value().isEmpty() ? parameter.getName() : named.value());
        }
        return parameter.getType().isRecord() && parameter.getDeclaredAnnotations().length == 0
                ? Stream.of(parameter.getType().getRecordComponents()).map(RecordComponent::getName)
                : Stream.empty();
    }

    /** Each has one field, which may be within a record. */
    private static List<String> oddBodies(Class<?> type) {
        List<String> bodies = new ArrayList<>(ODD_VALUES);
        for (RecordComponent field : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
            oddBodies(field.getType()).forEach(value -> bodies.add("{\"" + field.getName() + "\": " + value + "}"));
        }
        return bodies;
    }
}
