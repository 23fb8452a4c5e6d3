package dev.airdock.core.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.core.sizing.ClusterPlan;
import dev.airdock.core.sizing.NodePlan;
import dev.airdock.core.sizing.Sizing;
import dev.airdock.core.spec.ClusterSpec;
import dev.airdock.core.spec.Provider;
import dev.airdock.core.spec.SpecReader;
import dev.airdock.protocol.Probe;
import dev.airdock.protocol.ServiceSpec;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class SparkTest {
    private final Deployment deployment = Rings.of(Provider.LOCAL, 3, true);
    private final Member first = Rings.members(deployment).get(0);

    @Test
    void theProbeReadsTheElectionThatTheMasterEnters() throws IOException {
        ServiceSpec master = SparkMaster.spec(deployment, first);
        Properties properties = Rings.properties(Rings.file(master, "spark.properties"));
        Probe.SparkMaster probe = (Probe.SparkMaster) master.probe();

        assertThat(properties).containsEntry("spark.deploy.zookeeper.url", probe.ensemble());
        assertThat(probe.electionPath()).isEqualTo(properties.get("spark.deploy.zookeeper.dir") + "/leader_election");
        assertThat(probe.ui().getHost()).isEqualTo(master.environment().get("SPARK_LOCAL_HOSTNAME"));
    }

    @Test
    void daemonsAndApplicationsShareOneSecret() throws IOException {
        for (String file : List.of(
                Rings.file(SparkMaster.spec(deployment, first), "spark.properties"),
                Rings.file(SparkWorker.spec(deployment, first), "spark.properties"),
                SparkDefaults.of(deployment, first, List.of(), "/defaults"))) {
            assertThat(Rings.properties(file))
                    .containsEntry("spark.authenticate", "true")
                    .containsEntry(
                            "spark.authenticate.secret", Rings.SECRETS.spark().reveal());
        }
    }

    @Test
    void aWorkerThatOffersNothingStillJoinsEveryMaster() throws IOException {
        ServiceSpec worker = SparkWorker.spec(deployment, first);

        assertThat(first.plan().worker()).isEqualTo(new NodePlan.WorkerOffer(0, 0));
        assertThat(worker.command()).containsSequence("--cores", "0", "--memory", "1m");
        assertThat(Rings.properties(Rings.file(worker, "masters.properties")))
                .hasSize(3)
                .containsEntry("spark://127.77.3.2:7077", "http://127.77.3.2:7080/");
    }

    @Test
    void whatFollowsTheClustersSizeIsInLiveFiles() throws IOException {
        ServiceSpec zeppelin = Zeppelin.spec(deployment, first);
        Properties defaults = Rings.properties(Rings.file(zeppelin, "spark-defaults.conf"));
        ServiceSpec worker = SparkWorker.spec(deployment, first);

        assertThat(liveFiles(zeppelin))
                .contains(defaults.getProperty("spark.airdock.defaults"))
                .anyMatch(path -> path.endsWith("/cassandra.properties"));
        assertThat(liveFiles(worker))
                .containsExactly(worker.command().get(worker.command().size() - 1));
        assertThat(defaults)
                .containsEntry(
                        "spark.airdock.live.spark.sql.shuffle.partitions",
                        deployment.plan().sparkProperties().get("spark.sql.shuffle.partitions"));
    }

    private static List<String> liveFiles(ServiceSpec spec) {
        return spec.files().stream()
                .filter(ServiceSpec.ConfigFile::live)
                .map(ServiceSpec.ConfigFile::path)
                .toList();
    }

    @Test
    void theSpecsPropertiesReachDaemonsAndApplications() throws IOException {
        Deployment tuned = Rings.of(
                Provider.LOCAL,
                1,
                true,
                "{spark: {spark.worker.cleanup.appDataTtl: '60', spark.app.name: 'a = b #c'}}");
        Member member = Rings.members(tuned).get(0);

        assertThat(Rings.properties(Rings.file(SparkWorker.spec(tuned, member), "spark.properties")))
                .containsEntry("spark.worker.cleanup.appDataTtl", "60");
        assertThat(Rings.properties(SparkDefaults.of(tuned, member, List.of(), "/defaults")))
                .containsEntry("spark.app.name", "a = b #c")
                .containsAllEntriesOf(tuned.plan().sparkProperties());
    }

    @Test
    void applicationsReachCassandraUnderTheirOwnAccount() throws IOException {
        assertThat(Rings.properties(SparkDefaults.of(deployment, first, List.of(), "/defaults")))
                .containsKey("spark.sql.catalog.cassandra")
                .containsEntry("spark.cassandra.connection.host", "127.77.3.1,127.77.3.2,127.77.3.3")
                .containsEntry(
                        "spark.cassandra.auth.password",
                        Rings.SECRETS.cassandraSpark().password().reveal())
                .doesNotContainValue(Rings.SECRETS.cassandraAdmin().password().reveal());
    }

    @Test
    void aClusterWithoutCassandraHasNoCatalog() throws IOException {
        ClusterSpec spec = SpecReader.read(
                "{name: bare, provider: local, nodeGroups: [{name: main, instanceType: local.small, count: 1, services: [spark]}]}"
                        .getBytes(UTF_8));
        ClusterPlan plan = Sizing.plan(spec);
        Member member =
                new Member(plan.nodes().get(0), first.address(), 0, first.layout(), first.java(), List.of(), null);
        Deployment bare = new Deployment(
                deployment.clusterId(),
                spec,
                plan,
                Rings.SECRETS,
                deployment.data(),
                List.of(),
                List.of(),
                List.of(new Peer(member.address(), 1)),
                true);

        assertThat(Rings.properties(SparkDefaults.of(bare, member, List.of(), "/defaults")))
                .containsKey("spark.master")
                .doesNotContainKeys("spark.sql.catalog.cassandra", "spark.cassandra.auth.password");
    }

    @Test
    void localExecutorsOptimiseTheirHottestCodeOnceAWorkerIsLarge() throws IOException {
        Deployment large =
                Rings.of(Provider.LOCAL, "instanceType: local.medium, count: 1, services: [spark]", true, "{}");

        assertThat(Rings.properties(SparkDefaults.of(large, Rings.members(large).get(0), List.of(), "/defaults")))
                .hasEntrySatisfying(
                        "spark.executor.defaultJavaOptions",
                        options -> assertThat((String) options).containsSubsequence("StopAtLevel=1", "StopAtLevel=4"));
        assertThat(SparkDefaults.of(deployment, first, List.of(), "/defaults")).doesNotContain("StopAtLevel=4");
    }

    @Test
    void onlyLocalExecutorsGiveUpTheFullCompiler() {
        Deployment ec2 = Rings.of(Provider.EC2, 3, true);

        assertThat(SparkDefaults.of(deployment, first, List.of(), "/defaults")).contains("TieredStopAtLevel");
        assertThat(SparkDefaults.of(ec2, Rings.members(ec2).get(0), List.of(), "/defaults"))
                .doesNotContain("TieredStopAtLevel", "SerialGC");
    }

    @Test
    void optionsAreQuotedOneByOne() {
        assertThat(SparkDefaults.quoted(List.of("-Da=b c", "-Dd=\"\\"))).isEqualTo("\"-Da=b c\" \"-Dd=\\\"\\\\\"");
    }
}
