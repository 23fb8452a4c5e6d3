package dev.airdock.core.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.core.sizing.NodePlan;
import dev.airdock.core.spec.Provider;
import dev.airdock.protocol.Login;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceSpec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AssignmentsTest {
    @ParameterizedTest
    @EnumSource
    void equalDeploymentsGiveEqualSpecs(Provider provider) {
        assertThat(specs(provider)).isNotEmpty().isEqualTo(specs(provider));
    }

    @ParameterizedTest
    @EnumSource
    void noCommandLineHoldsASecret(Provider provider) {
        ClusterSecrets secrets = Rings.SECRETS;
        List<String> passwords = Stream.concat(
                        Stream.of(
                                        secrets.cassandraAdmin(),
                                        secrets.cassandraSpark(),
                                        secrets.cassandraClient(),
                                        secrets.jmx(),
                                        secrets.zookeeper())
                                .map(Login::password),
                        Stream.of(secrets.spark(), secrets.zeppelin()))
                .map(Secret::reveal)
                .toList();
        assertThat(specs(provider))
                .allSatisfy(spec -> assertThat(String.join(" ", spec.command())).doesNotContain(passwords));
    }

    @ParameterizedTest
    @EnumSource
    void everyJvmIsHeldToItsBudget(Provider provider) {
        Deployment deployment = Rings.of(provider, 3, true);
        Member member = Rings.members(deployment).get(0);
        assertThat(Rings.services(deployment, member)).isNotEmpty().allSatisfy(spec -> {
            NodePlan.ProcessSize size = member.size(spec.service());
            boolean fullSpeed = provider == Provider.EC2 && spec.service() == Service.CASSANDRA;
            assertThat(spec.memoryMiB()).isEqualTo(size.totalMiB());
            assertThat(spec.command())
                    .contains("-Xmx" + size.heapMiB() + "m", "-XX:+ExitOnOutOfMemoryError")
                    .contains(fullSpeed ? "-XX:+UseG1GC" : "-XX:+UseSerialGC");
            assertThat(spec.command().contains("-XX:TieredStopAtLevel=1")).isNotEqualTo(fullSpeed);
        });
    }

    @Test
    void aLargeLocalCassandraHasTheFullCompiler() {
        Deployment medium = Rings.of(Provider.LOCAL, "instanceType: local.medium, count: 1", true, "{}");

        assertThat(Rings.services(medium, Rings.members(medium).get(0)))
                .filteredOn(spec -> !spec.command().contains("-XX:TieredStopAtLevel=1"))
                .map(ServiceSpec::service)
                .containsExactly(Service.CASSANDRA);
    }

    private static List<ServiceSpec> specs(Provider provider) {
        Deployment deployment = Rings.of(provider, 4, true);
        return Rings.members(deployment).stream()
                .flatMap(member -> Rings.services(deployment, member).stream())
                .toList();
    }
}
