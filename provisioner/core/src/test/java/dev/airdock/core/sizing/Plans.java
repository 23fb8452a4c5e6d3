package dev.airdock.core.sizing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.SpecReader;
import java.util.List;

/** Specs and look-ups for the tests of sizing. */
final class Plans {
    static final List<String> MIXES =
            List.of("cassandra", "spark", "cassandra, spark", "spark, zeppelin", "cassandra, spark, zeppelin");
    static final String EVERYTHING = "cassandra, spark, zeppelin";

    private Plans() {}

    static String group(String name, String type, int count, String services) {
        return "{name: %s, instanceType: %s, count: %d, services: [%s]}".formatted(name, type, count, services);
    }

    static ClusterSpec spec(String groups, String rest) {
        String provider = groups.contains("local.") ? "local" : "ec2";
        return SpecReader.read("name: test\nprovider: %s\nnodeGroups: [%s]\n%s"
                .formatted(provider, groups, rest)
                .getBytes(UTF_8));
    }

    static ClusterPlan plan(String type, int count) {
        return Sizing.plan(spec(group("main", type, count, EVERYTHING), ""));
    }

    static int line(NodePlan node, String name) {
        return node.allocations().stream()
                .filter(line -> line.name().equals(name))
                .mapToInt(Allocation::mib)
                .sum();
    }

    static int used(NodePlan node) {
        return node.allocations().stream().mapToInt(Allocation::mib).sum();
    }

    static int sparkNumber(ClusterPlan plan, String key) {
        return Integer.parseInt(plan.sparkProperties().get(key).replaceFirst("m$", ""));
    }
}
