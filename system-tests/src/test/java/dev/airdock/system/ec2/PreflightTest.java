package dev.airdock.system.ec2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Installation;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is missing is named, by {@code airdock doctor} and by a create, before anything is billed. */
class PreflightTest extends OnEmulator {
    @TempDir
    Path folder;

    @AfterEach
    void nothingWasMade() {
        assertThat(launched()).isEmpty();
        assertThat(calls("CreateSecurityGroup")).isEmpty();
        assertThat(api.list("/clusters")).isEmpty();
    }

    @Test
    void aFitAccountIsReady() throws IOException {
        Installation.Output output = doctor(spec("fit", THREE));

        assertThat(output.status()).as(output::toString).isZero();
        assertThat(output.out()).contains(Account.ZONES);
    }

    @Test
    void badCredentialsAreNamed() throws IOException {
        inject(Faults.badCredentials());

        assertRefused(spec("nobody", ONE), "credentials", "could not be validated");
    }

    @Test
    void everyMissingPermissionIsNamedAtOnce() throws IOException {
        Stream.of("RunInstances", "CreateSecurityGroup", "DescribeVolumes")
                .map(Faults::forbidden)
                .forEach(this::inject);

        assertRefused(spec("denied", ONE), "ec2:RunInstances", "ec2:CreateSecurityGroup", "ec2:DescribeVolumes");
    }

    @Test
    void everyNameThatTheAccountLacksIsNamedAtOnce() throws IOException {
        Map<String, Object> group = new HashMap<>(ONE);
        group.put("image", "ami-0123456789abcdef0");
        Map<String, Object> spec = spec("lacking", group);
        spec.put("subnets", List.of(account.subnets.get(0), "subnet-0123456789abcdef0"));
        spec.put("keyPair", "mislaid");
        spec.put("firewall", List.of(Map.of("securityGroup", "sg-0123456789abcdef0")));

        assertRefused(spec, "ami-0123456789abcdef0", "subnet-0123456789abcdef0", "mislaid", "sg-0123456789abcdef0");
    }

    @Test
    void anUnknownInstanceProfileIsNamed() throws IOException {
        Map<String, Object> spec = spec("roleless", ONE);
        spec.put("instanceProfile", "no-such-profile");

        assertRefused(spec, "no-such-profile");
    }

    @Test
    void aTypeThatTheZoneLacksAndAnImageForAnotherProcessorAreNamed() throws IOException {
        Map<String, Object> spec = spec(
                "misfit",
                Map.of(
                        "name",
                        "main",
                        "instanceType",
                        "r7g.2xlarge",
                        "count",
                        1,
                        "image",
                        account.amazonLinux("x86_64")));
        spec.put("subnets", List.of(account.addSubnet("us-east-1e")));

        assertRefused(spec, "does not offer r7g.2xlarge in us-east-1e", "is for x86_64");
    }

    @Test
    void nodesInTheDefaultVpcCouldNotReachAControlPlaneOnLoopback() throws IOException {
        Map<String, Object> spec = spec("remote", ONE);
        spec.remove("subnets");

        assertRefused(spec, "airdock.agents.urls", "airdock.storage.endpoint");
    }

    @Test
    void cassandraOnSpotIsRefused() {
        Map<String, Object> group = new HashMap<>(THREE);
        group.put("spot", true);

        assertThat(refusalOfCreate(spec("risky", group))).contains("nodeGroups[0]", "spot");
    }

    private void assertRefused(Map<String, Object> spec, String... words) throws IOException {
        Installation.Output output = doctor(spec);
        assertThat(output.status()).as(output::toString).isNotZero();
        assertThat(output.out()).contains(words).doesNotContain("Encoded authorization");
        assertThat(refusalOfCreate(spec)).contains(words);
    }

    private String refusalOfCreate(Map<String, Object> spec) {
        HttpResponse<byte[]> reply =
                api.send("PUT", "/clusters/" + spec.get("name"), json(spec).getBytes(UTF_8));
        String problem = new String(reply.body(), UTF_8);
        assertThat(reply.statusCode()).as(problem).isEqualTo(400);
        return problem;
    }

    private Installation.Output doctor(Map<String, Object> spec) throws IOException {
        return installation.run(
                "doctor",
                "-f",
                Files.writeString(folder.resolve("spec.json"), json(spec)).toString());
    }
}
