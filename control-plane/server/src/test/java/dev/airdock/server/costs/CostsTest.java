package dev.airdock.server.costs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.airdock.api.CostReport;
import dev.airdock.api.CostReport.Amount;
import dev.airdock.api.Role;
import dev.airdock.core.catalogue.InstanceType;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Launch;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.clusters.Successor;
import dev.airdock.core.spec.Disk;
import dev.airdock.server.ServerTest;
import dev.airdock.server.SettledClusters;
import dev.airdock.server.access.Actor;
import dev.airdock.server.access.Audit;
import dev.airdock.server.clusters.ClusterChanges;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.metrics.Exposition;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.support.TransactionTemplate;

/** Changes clusters' rows as operations' steps do, at times of its choosing. */
class CostsTest extends ServerTest {
    private static final double MACHINE = 0.266;
    private static final double DISKS = (Disk.ROOT.gib() + 700) * 0.08 / 730;
    private static final String MAIN = "{name: main, instanceType: r4.xlarge, count: 3, disk: 700GB}";

    private final String name = unique("billed");

    @Autowired
    Meter meter;

    @Autowired
    CostRows rows;

    @Autowired
    CostGauges gauges;

    @Autowired
    Audit audit;

    @Autowired
    Clusters clusters;

    @Autowired
    ClusterChanges changes;

    @Autowired
    SettledClusters settled;

    @Autowired
    TransactionTemplate transaction;

    @AfterEach
    void forget() {
        settled.remove(name);
        meter.look();
        jdbc.sql("delete from cost_month where cluster_name = ?").param(name).update();
    }

    @Test
    void aStoppedClusterPaysForItsDisksAndEachMonthGetsItsShare() {
        launch("2025-01-31T14:00:00Z", MAIN);
        at("2025-02-01T06:00:00Z", cluster -> enter(cluster, Standing.Phase.STOPPED));
        at("2025-03-31T22:00:00Z", cluster -> enter(cluster, Standing.Phase.UNSETTLED));

        CostReport report = report("2025-04-02T00:00:00Z", null);

        assertThat(report.months())
                .map(month -> month.month().toString())
                .containsExactly("2025-04", "2025-03", "2025-02", "2025-01");
        assertHours(report.months().get(3).spent(), 3 * 10, 3 * 10);
        assertHours(report.months().get(2).spent(), 3 * 6, 3 * 28 * 24);
        assertHours(report.months().get(1).spent(), 3 * 2, 3 * 31 * 24);
        assertHours(report.total().soFar(), 3 * 24, 3 * 24);
        assertHours(report.total().projected(), 3 * 30 * 24, 3 * 30 * 24);
        assertHours(report.total().sinceCreation(), 3 * 42, 3 * (10 + 60 * 24));
        assertThat(report.total().stoppedMonthlyUsd()).isEqualByComparingTo("175.2");
        assertThat(report.clusters())
                .singleElement()
                .matches(one -> one.figures().equals(report.total()));

        CostReport march = report("2025-04-02T00:00:00Z", " 2025/3 ");
        assertThat(march.ended()).isTrue();
        assertHours(march.clusters().get(0).figures().projected(), 3 * 2, 3 * 31 * 24);
    }

    @Test
    void theRateFollowsTheNodesThatAreThere() {
        launch("2025-05-01T00:00:00Z", MAIN);
        at("2025-05-01T01:00:00Z", cluster -> {
            Node old = cluster.nodes().get(0);
            changes.replace(List.of(Successor.afresh(cluster, old)));
        });
        assertHours(hourly(), 2, 3);

        at("2025-05-01T02:00:00Z", this::launchAll);
        assertHours(hourly(), 3, 4);

        at(
                "2025-05-01T03:00:00Z",
                cluster -> changes.forgetNode(
                        cluster.id(), cluster.retired().get(0).id()));
        at("2025-05-01T04:00:00Z", cluster -> {
            Node last = cluster.nodes().get(2);
            changes.retire(last.id());
            changes.forgetNode(cluster.id(), last.id());
        });
        assertHours(report("2025-05-01T05:00:00Z", null).total().soFar(), 3 + 2 + 3 + 3 + 2, 3 + 3 + 4 + 3 + 2);
        assertThat(jdbc.sql("select count(*) from cost_month where cluster_name = ?")
                        .param(name)
                        .query(Integer.class)
                        .single())
                .isOne();
    }

    @Test
    void aNewTypeAndALargerDiskCountFromTheirTime() {
        launch(
                "2025-05-01T00:00:00Z",
                MAIN + ", {name: big, instanceType: r4.2xlarge, count: 1, disk: 1430GB, services: [spark]}");
        assertHours(hourly(), 5, 5);

        at(
                "2025-05-01T01:00:00Z",
                cluster -> changes.record(
                        cluster.nodes().get(0).with(cluster.spec().group("big"))));

        assertHours(report("2025-05-01T02:00:00Z", null).total().soFar(), 5 + 6, 5 + 6);
    }

    @Test
    void aStopGivesUpSpotNodesWithTheirDisks() {
        launch(
                "2025-05-01T00:00:00Z",
                MAIN
                        + ", {name: burst, instanceType: r4.xlarge, count: 1, disk: 700GB, services: [spark], spot: true}");
        assertHours(hourly(), 4, 4);
        assertThat(report("2025-05-02T00:00:00Z", null).total().stoppedMonthlyUsd())
                .isEqualByComparingTo("175.2");

        at("2025-05-01T01:00:00Z", cluster -> {
            Node spot = cluster.nodes().get(3);
            changes.replace(List.of(Successor.afresh(cluster, spot)));
            changes.forgetNode(cluster.id(), spot.id());
            enter(cluster, Standing.Phase.STOPPED);
        });

        assertHours(hourly(), 0, 3);
        assertThat(api("GET", "/clusters/" + name, "")
                        .json()
                        .get("hourlyCostUsd")
                        .asDouble())
                .isCloseTo(3 * DISKS, within(0.0001));
    }

    @Test
    void aDeletedClusterStaysInItsMonthsApartFromItsNamesake() {
        launch("2025-06-30T23:00:00Z", MAIN);
        at("2025-07-01T02:00:00Z", cluster -> changes.forget(cluster.id()));
        launch("2025-07-31T23:00:00Z", MAIN);

        CostReport july = report("2025-08-01T01:00:00Z", "2025-07");

        assertThat(july.clusters())
                .extracting(CostReport.OfCluster::name, CostReport.OfCluster::deleted)
                .containsExactly(tuple(name, true), tuple(name, false));
        assertHours(july.clusters().get(0).figures().sinceCreation(), 9, 9);
        assertHours(july.clusters().get(0).figures().hourly(), 0, 0);
        assertHours(july.total().soFar(), 9, 9);
        assertThat(report("2025-08-01T01:00:00Z", null).clusters()).hasSize(1);
        assertThat(signedIn("viewer").get("/costs?month=2025-07").text())
                .contains(name, "Deleted", "July 2025", "$2.39", "An estimate");
    }

    @Test
    void aChangeCountsFromItsOwnTimeAndOnceHoweverManyLookAndHoweverLate() {
        launch("2025-05-01T00:00:00Z", MAIN);
        change("2025-05-01T01:00:00Z", cluster -> enter(cluster, Standing.Phase.STOPPED));

        CompletableFuture<Void> otherReplica = CompletableFuture.runAsync(meter::look);
        meter.look();
        otherReplica.join();

        assertHours(report("2025-05-03T00:00:00Z", null).total().soFar(), 3, 3 * 48);
    }

    @Test
    void prometheusGetsOneSeriesForANameAndOnlyOfWhatItMaySee() {
        launch("2025-05-01T00:00:00Z", MAIN);
        at(Instant.now().toString(), cluster -> changes.forget(cluster.id()));
        launch("2025-05-01T00:00:00Z", MAIN);
        StringWriter text = new StringWriter();

        gauges.export(new Actor("prometheus", Role.VIEWER, Set.of(name), null), new Exposition(text));

        assertThat(text.toString().lines().filter(line -> !line.startsWith("#")))
                .hasSize(2)
                .contains("airdock_cluster_cost_usd_per_hour{cluster=\"" + name + "\"} 1.038");
    }

    @Test
    void aTypeWithoutAPriceIsNamed() {
        launch("2025-05-01T00:00:00Z", MAIN);
        assertThat(report("2025-05-02T00:00:00Z", null).basis()).doesNotContain("no price");

        InstanceType rare = new InstanceType("x9.huge", 8, 2, 65536, BigDecimal.ZERO);
        at(
                "2025-05-01T01:00:00Z",
                cluster -> changes.setSite(cluster.id(), cluster.site().with(Map.of(rare.name(), rare), Map.of())));

        assertThat(report("2025-05-02T00:00:00Z", null).basis()).contains("no price for x9.huge");
    }

    @Test
    void aLocalClusterIsFreeAndASlipIsRefused() {
        settled.add(spec(name, 1));
        at("2025-05-01T00:00:00Z", this::launchAll);

        assertThat(api("GET", "/costs?cluster=" + name, "").json().get("months"))
                .isEmpty();
        assertThat(signedIn("viewer").get("/costs?cluster=" + name).text()).contains("Local clusters are free");
        assertThat(api("GET", "/costs?cluster=no-" + name, "").status()).isEqualTo(404);
        assertThat(api("GET", "/costs?month=2025-13", "").at("/detail")).contains("not a month");
        assertThat(api("GET", "/costs?month=9999-01", "").at("/detail")).contains("has not begun");
    }

    @Test
    void aLimitedRoleSeesOnlyItsOwnCosts() {
        launch("2025-05-01T00:00:00Z", MAIN);
        String stranger = token("viewer", "elsewhere");

        Reply own = as(token("viewer", name), "GET", "/api/v1/costs", "");
        assertThat(own.at("/clusters/0/name")).isEqualTo(name);
        assertThat(own.at("/estimate")).isEqualTo("true");
        assertThat(own.at("/months/0/month")).matches("\\d{4}-\\d\\d");
        assertThat(as(stranger, "GET", "/api/v1/costs", "")
                        .json()
                        .at("/total/sinceCreation/totalUsd")
                        .asDouble())
                .isZero();
        assertThat(as(stranger, "GET", "/api/v1/status", "").json().hasNonNull("cost"))
                .isFalse();
        assertThat(as(stranger, "GET", "/api/v1/costs?cluster=" + name, "").status())
                .isEqualTo(403);
        assertThat(signedIn("viewer", name).get("/clusters/" + name).text()).contains("so far this month");
    }

    private void launch(String time, String groups) {
        settled.add("{name: %s, provider: ec2, region: us-east-1, nodeGroups: [%s]}".formatted(name, groups));
        meter.look();
        at(time, this::launchAll);
    }

    private void launchAll(Cluster cluster) {
        cluster.nodes()
                .forEach(node -> changes.setLaunches(
                        List.of(node.with(Launch.first(false).accepted("i-" + node.id())))));
    }

    private void enter(Cluster cluster, Standing.Phase phase) {
        changes.setStanding(cluster.id(), cluster.standing().in(phase));
    }

    private void at(String time, Consumer<Cluster> change) {
        change(time, change);
        meter.look();
    }

    private void change(String time, Consumer<Cluster> change) {
        transaction.executeWithoutResult(status -> {
            Cluster cluster = clusters.named(name);
            UUID id = cluster.id();
            change.accept(cluster);
            status.flush();
            // No machine was real, so the sweeper has nothing to look for in EC2.
            jdbc.sql("delete from discard where discarded_at = now()").update();
            assertThat(jdbc.sql("update cost_mark set at = ? where cluster_id = ?")
                            .params(Timestamp.from(Instant.parse(time)), id)
                            .update())
                    .as("marks of the change")
                    .isPositive();
        });
    }

    private CostReport report(String now, String month) {
        return new Costs(audit, rows, clusters, Clock.fixed(Instant.parse(now), ZoneOffset.UTC))
                .report(Actor.SYSTEM, name, month);
    }

    private Amount hourly() {
        return report("2025-05-31T00:00:00Z", null).total().hourly();
    }

    /** In hours of one r4.xlarge, and of its disks. */
    private static void assertHours(Amount amount, int machines, int disks) {
        assertThat(amount.machinesUsd().doubleValue()).as("machines").isCloseTo(machines * MACHINE, within(0.0001));
        assertThat(amount.disksUsd().doubleValue()).as("disks").isCloseTo(disks * DISKS, within(0.0001));
    }
}
