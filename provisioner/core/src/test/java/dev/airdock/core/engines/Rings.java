package dev.airdock.core.engines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.core.data.DataBucket;
import dev.airdock.core.placement.RingTokens;
import dev.airdock.core.sizing.ClusterPlan;
import dev.airdock.core.sizing.Sizing;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.Provider;
import dev.airdock.core.spec.SpecReader;
import dev.airdock.protocol.Login;
import dev.airdock.protocol.NodeLayout;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceSpec;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Deployments of one node group, placed and sized as real ones are. */
final class Rings {
    static final ClusterSecrets SECRETS = ClusterSecrets.generate();
    static final DataBucket EMBEDDED = new DataBucket(
            "files", URI.create("http://127.0.0.1:9"), "us-east-1", new Login("clusters", Secret.generate()));
    static final DataBucket ON_AWS = new DataBucket("files", null, "eu-west-1", null);

    private Rings() {}

    static Deployment of(Provider provider, int size, boolean newRing) {
        return of(provider, size, newRing, "{}");
    }

    static Deployment of(Provider provider, int size, boolean newRing, String overrides) {
        String type = provider == Provider.LOCAL ? "local.small" : "r4.xlarge";
        return of(provider, "instanceType: " + type + ", count: " + size, newRing, overrides);
    }

    /** The group is given by its keys, but for its name. */
    static Deployment of(Provider provider, String group, boolean newRing, String overrides) {
        boolean local = provider == Provider.LOCAL;
        ClusterSpec spec = SpecReader.read("{name: ring, provider: %s, nodeGroups: [{name: main, %s}], properties: %s}"
                .formatted(local ? "local" : "ec2, region: us-east-1", group, overrides)
                .getBytes(UTF_8));
        ClusterPlan plan = Sizing.plan(spec);
        List<Member> members = members(plan);
        Certificates certificates = new Certificates(
                "authority",
                members.stream()
                        .collect(
                                Collectors.toMap(Member::address, member -> new Secret("key of " + member.address()))));
        return new Deployment(
                new UUID(1, 2),
                spec,
                plan,
                local ? SECRETS : SECRETS.with(certificates),
                (local ? EMBEDDED : ON_AWS).locationOf("ring", new UUID(1, 2)),
                List.of("pyspark"),
                peers(members, Service.CASSANDRA),
                peers(members, Service.ZOOKEEPER),
                newRing);
    }

    static List<Member> members(Deployment deployment) {
        return members(deployment.plan());
    }

    static List<ServiceSpec> services(Deployment deployment, Member member) {
        return member.plan().placement().services().stream()
                .map(service -> Assignments.spec(deployment, member, service))
                .toList();
    }

    private static List<Member> members(ClusterPlan plan) {
        int size = plan.nodes().size();
        return IntStream.range(0, size)
                .mapToObj(index -> new Member(
                        plan.nodes().get(index),
                        "127.77.3." + (index + 1),
                        17300 + index,
                        new NodeLayout("/var/air dock/" + index),
                        System.getProperty("java.home") + "/bin/java",
                        RingTokens.of(index, size),
                        null))
                .toList();
    }

    private static List<Peer> peers(List<Member> members, Service service) {
        return members.stream()
                .filter(member -> member.runs(service))
                .map(member -> new Peer(member.address(), members.indexOf(member) + 1))
                .toList();
    }

    static String file(ServiceSpec spec, String name) {
        return spec.files().stream()
                .filter(file -> file.path().endsWith("/" + name))
                .findFirst()
                .orElseThrow()
                .content()
                .reveal();
    }

    static Properties properties(String text) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(text));
        return properties;
    }
}
