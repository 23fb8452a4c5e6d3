package dev.airdock.core.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.airdock.protocol.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds the reference and the schema to the reader. With {@code -Dairdock.renew}, it writes their files anew. */
class SpecReferenceTest {
    private static final Path CHECKOUT = Path.of("../..");
    private static final String LEAST = """
            name: a
            provider: ec2
            nodeGroups:
            - {name: main, instanceType: r4.xlarge, count: 3}
            """;
    private static final String MOST = LEAST + """
            - {name: burst, instanceType: r7g.xlarge, services: [spark], spot: true, autoscale: {max: 4},
               heap: {spark-worker: 1GiB}, image: ami-0123456789abcdef0}
            repair: false
            snapshots: {keep: 3}
            idleStop: 2h
            jobs: {drivers: 2, driverHeap: 1GiB}
            interpreters: {mode: isolated, per: user, drivers: 2, others: 2}
            catalogs: {old: {hosts: [10.0.0.5], datacenter: dc1, user: reader, passwordSecret: OLD}}
            dataAccess: [s3://logs/a, {write: s3://results}]
            properties: {cassandra: {concurrent_reads: 8}, spark: {spark.speculation: true}}
            subnets: [subnet-0a1b2c3d]
            keyPair: mine
            tags: {team: data}
            firewall: [{cidr: 10.0.0.0/16}, {securityGroup: sg-0123456789abcdef0}]
            bootstrap: [dnf install -y htop]
            restoreFrom: a-backup
            """;

    private final Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(SpecSchema.json().toString());

    @Test
    void theDocsAreMadeFromTheKeys() throws IOException {
        Map<String, String> made = Map.of(
                "spec-keys.md",
                KeysPage.text(),
                "spec.schema.json",
                SpecSchema.json().toPrettyString() + "\n");
        for (Map.Entry<String, String> page : made.entrySet()) {
            Path file = CHECKOUT.resolve("docs").resolve(page.getKey());
            if (System.getProperty("airdock.renew") != null) {
                Files.writeString(file, page.getValue());
            }
            assertThat(file).as("Run this test with -Dairdock.renew").hasContent(page.getValue());
        }
    }

    @Test
    void theSchemaTakesSpecsAsTheyAreWrittenAndAsTheApiShowsThem() throws IOException {
        List<String> specs = List.of(
                LEAST,
                MOST,
                Files.readString(CHECKOUT.resolve("examples/ec2.yaml")),
                Files.readString(CHECKOUT.resolve("examples/local.yaml")));

        for (String spec : specs) {
            assertThat(schema.validate(spec, InputFormat.YAML)).isEmpty();
            assertThat(schema.validate(shown(spec).toString(), InputFormat.JSON))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "regoin: us-east-1",
                "snapshots: {keep: 1001}",
                "interpreters: {mode: lonely}",
                "catalogs: {old: {hosts: a}}",
                "- {name: b, instanceType: r4.xlarge, count: 1, services: [flink]}"
            })
    void theSchemaAndTheReaderBothRefuse(String mistake) {
        assertThat(schema.validate(LEAST + mistake, InputFormat.YAML)).isNotEmpty();
        assertThatExceptionOfType(InvalidSpecException.class).isThrownBy(() -> shown(LEAST + mistake));
    }

    @Test
    void eachStatedDefaultIsWhatTheReaderFillsIn() {
        JsonNode filled = shown(LEAST + "- {name: b, instanceType: r4.xlarge, services: [spark], autoscale: {max: 1}}\n"
                + "catalogs: {old: {hosts: a, datacenter: b}}");
        List<Map.Entry<String, Shape.Setting>> stated = KeysPage.byPath().entrySet().stream()
                .filter(key -> key.getValue().usual().matches("`[^`]+`"))
                .toList();

        assertThat(stated).hasSizeGreaterThan(15).allSatisfy(key -> {
            String pointer = "/"
                    + key.getKey().replace("[]", "/1").replace("NAME", "old").replace('.', '/');
            assertThat("`" + filled.at(pointer).asString() + "`")
                    .as(pointer)
                    .isEqualTo(key.getValue().usual());
        });
    }

    private static JsonNode shown(String spec) {
        return JsonMapper.shared().readTree(Wire.write(SpecReader.read(spec.getBytes(UTF_8))));
    }
}
