package dev.airdock.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.airdock.protocol.Wire;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Ec2KeysTest {
    private static final String EC2 =
            "name: a\nprovider: ec2\nnodeGroups: [{name: m, instanceType: r4.xlarge, count: 1}]\n";

    @Test
    void readsThemAllAndTheSameAgainFromJson() {
        ClusterSpec spec = read(EC2.replace("count: 1", "count: 1, image: ami-0123abcd") + """
                subnets: [subnet-0123abcd]
                keyPair: my key
                instanceProfile: arn:aws:iam::123456789012:instance-profile/team/nodes
                tags: {cost centre: 007, empty: ""}
                firewall: [{cidr: 10.0.0.0/8}, {securityGroup: sg-0123abcd}]
                bootstrap: ["echo one\\necho two\\n"]
                """);

        assertThat(spec.tags()).isEqualTo(Map.of("cost centre", "007", "empty", ""));
        assertThat(spec.firewall()).extracting(FirewallRule::source).containsExactly("10.0.0.0/8", "sg-0123abcd");
        assertThat(spec.bootstrap()).containsExactly("echo one\necho two\n");
        assertThat(read(Wire.write(spec))).isEqualTo(spec);
        assertThat(Wire.read(Wire.write(spec), ClusterSpec.class)).isEqualTo(spec);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            firewall: [{cidr: 10.1.2.3/8}]                             | firewall[0].cidr
            firewall: [{cidr: 10.0.0.256/32}]                          | firewall[0].cidr
            firewall: [{cidr: 10.0.0.0/33}]                            | firewall[0].cidr
            firewall: [{cidr: 10.0.0.0/8, securityGroup: sg-0123abcd}] | firewall[0]
            firewall: [{cdir: 10.0.0.0/8}]                             | firewall[0].cdir
            subnets: subnet-0123abcd                                   | subnets
            subnets: ["subnet-*"]                                      | subnets[0]
            tags: {"airdock:cluster": x}                               | tags.airdock:cluster
            bootstrap: [~]                                             | bootstrap[0]
            """)
    void refusesWithOneError(String line, String field) {
        assertThatThrownBy(() -> read(EC2 + line))
                .isInstanceOfSatisfying(
                        InvalidSpecException.class,
                        e -> assertThat(e.violations())
                                .extracting(Violation::field)
                                .containsExactly(field));
    }

    @Test
    void aLocalClusterHasNone() {
        String local = EC2.replace("ec2", "local").replace("r4.xlarge", "local.small");

        assertThatThrownBy(() -> read(local + "tags: {a: b}")).hasMessageStartingWith("tags: Only a cluster on EC2");
    }

    @Test
    void aTypeThatTheCatalogueLacksCanBeLaunchedButNotPlanned() {
        byte[] spec = EC2.replace("r4.xlarge", "r9z.xlarge").getBytes(UTF_8);

        assertThat(SpecReader.readToLaunch(spec).group("m").instanceType()).isEqualTo("r9z.xlarge");
        assertThatThrownBy(() -> SpecReader.read(spec)).hasMessageContaining("not a known instance type");
    }

    private static ClusterSpec read(String text) {
        return SpecReader.read(text.getBytes(UTF_8));
    }
}
