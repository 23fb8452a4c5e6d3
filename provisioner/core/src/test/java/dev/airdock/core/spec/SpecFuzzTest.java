package dev.airdock.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.core.sizing.Sizing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Whatever a file holds, it is read or it is refused with a cause. */
class SpecFuzzTest {
    private static final String SPEC = """
            name: analytics
            provider: ec2
            region: us-east-1
            nodeGroups:
              - name: main
                instanceType: r4.2xlarge
                count: 3
                disk: 3200GB
                services: [cassandra, spark, zeppelin]
                heap: {cassandra: 8g, zeppelin: 1g}
              - name: burst
                instanceType: r4.2xlarge
                services: [spark]
                spot: true
                autoscale: {min: 1, max: 4}
            backup: {schedule: "0 2 * * *", timeZone: Europe/Paris}
            repair: {schedule: "0 3 * * 0"}
            snapshots: {keep: 7}
            idleStop: 2h
            deletionProtection: false
            interpreters: {mode: isolated, per: user, drivers: 2, idleTimeout: 30m}
            jobs: {drivers: 2, driverHeap: 1g}
            catalogs:
              old: {hosts: [10.4.0.11], datacenter: dc1}
            dataAccess:
              - read: s3://logs/web
            subnets: [subnet-0a1b2c3d]
            tags: {team: data}
            firewall:
              - cidr: 10.20.0.0/16
            bootstrap: [hostname]
            properties:
              cassandra: {file_cache_size: 512MiB, memtable_heap_space: 1024MiB}
              spark:
                spark.driver.memory: 2g
                spark.driver.maxResultSize: 1g
                spark.executor.cores: 2
                spark.executor.memory: 4g
                spark.executor.memoryOverheadFactor: 0.2
                spark.dynamicAllocation.maxExecutors: 9
              zookeeper: {tickTime: 1000}
              zeppelin: {zeppelin.spark.maxResult: 5000}
            """;

    private static final String JOB = """
            name: nightly
            timeout: 2h
            retries: 1
            work: {file: a.jar, className: a.B, args: [x], conf: {spark.a: b}}
            schedule: {cron: "0 2 * * *", timeZone: UTC}
            """;

    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|s3:\\S+|[\\w./-]+");

    private static final List<String> ODD = List.of("""
            ~;"";" ";0;-1;1;0.5;1e9;1e999999999;1e-999999999;.inf;NaN;2147483647;2147483648;9223372036854775808;0g;1k;\
            -1g;2047t;99999999999999999999TB;99999999999999999999h;0s;[];[[]];[~];{};{a: ~};{~: a};{[a]: b};"\\0";"a\\nb";\
            "\\ud800";风;٣;"%s%n";"$1\\\\";*gone;!!binary a;!!int a;<<;"0 0 31 2 *";"*/0 * * * *";"@";"/";::/0;s3://\
            """.split(";"));

    private int accepted;

    /** One example for each place that throws something else. */
    private final Map<String, String> crashes = new TreeMap<>();

    @Test
    void aSpecIsPlannedOrRefused() {
        fuzz(SPEC, text -> {
            ClusterSpec spec = SpecReader.read(text.getBytes(UTF_8));
            assertThat(SpecReader.read(JsonMapper.shared().writeValueAsBytes(spec)))
                    .isEqualTo(spec);
            Sizing.plan(spec);
        });
    }

    @Test
    void aDraftIsEditedOrRefused() {
        fuzz(JOB, text -> SpecDraft.of(text).withText("work.file", "b.jar").yaml());
    }

    @Test
    void aJobIsReadOrRefused() {
        fuzz(JOB, text -> JobDocument.read(text.getBytes(UTF_8), UnaryOperator.identity()));
    }

    private void fuzz(String clean, Consumer<String> reader) {
        reader.accept(clean);
        List<String> texts = new ArrayList<>();
        WORD.matcher(clean)
                .results()
                .filter(word -> clean.charAt(word.end()) != ':' || word.start() % 8 == 0)
                .forEach(word -> ODD.forEach(odd -> texts.add(splice(clean, word.start(), word.end(), odd))));
        Random random = new Random(1);
        Stream.generate(() -> slip(clean, random)).limit(200).forEach(texts::add);

        texts.forEach(text -> read(text, clean, reader));

        assertThat(crashes).isEmpty();
        assertThat(accepted).isBetween(texts.size() / 50, texts.size() - 1);
    }

    private void read(String text, String clean, Consumer<String> reader) {
        try {
            reader.accept(text);
            accepted++;
        } catch (InvalidSpecException refusal) {
            assertThat(refusal.violations())
                    .as(text)
                    .isNotEmpty()
                    .noneMatch(violation -> violation.cause().isBlank());
        } catch (RuntimeException | AssertionError crash) {
            String place = Stream.of(crash.getStackTrace())
                    .map(String::valueOf)
                    .filter(frame -> frame.contains("dev.airdock"))
                    .findFirst()
                    .orElse("");
            crashes.putIfAbsent(
                    crash.getClass().getSimpleName() + " at " + place,
                    text.lines().filter(line -> !clean.contains(line + "\n")).toList() + "\n");
        }
    }

    /** A few characters are lost, and a mark of YAML's takes their place. */
    private static String slip(String text, Random random) {
        String marks = " \t\n\r:-,[]{}\"'#&*!|>%?";
        int at = random.nextInt(text.length() - 4);
        return splice(text, at, at + random.nextInt(4), "" + marks.charAt(random.nextInt(marks.length())));
    }

    private static String splice(String text, int from, int to, String other) {
        return text.substring(0, from) + other + text.substring(to);
    }
}
