package dev.airdock.server.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.api.Problem;
import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.clusters.Tenure;
import dev.airdock.protocol.Service;
import dev.airdock.server.ServerTest;
import dev.airdock.server.ServingClusters;
import dev.airdock.server.clusters.ClusterChanges;
import dev.airdock.server.clusters.Clusters;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

/** No agent answers a new order here, so a change stays under way at its first node. */
class ChangesTest extends ServerTest {
    private static final String COMPACTION = "properties: {cassandra: {compaction_throughput: 32MiB/s}}\n";

    private final String name = unique("change");
    private final String path = "/clusters/" + name;

    @Autowired
    Clusters clusters;

    private ServingClusters serving;

    @BeforeEach
    void prepare(ApplicationContext context) {
        serving = new ServingClusters(context);
    }

    @AfterEach
    void remove() {
        serving.remove(name);
    }

    @Test
    void aPreviewOfANewClusterMakesNone() {
        Reply preview = api("POST", path + "/previews", spec(name, 3));
        String exotic = "{name: %s, provider: ec2, nodeGroups: [{name: a, instanceType: z9.huge, count: 1}]}";

        assertThat(preview.at("/kind")).isEqualTo("CREATE");
        assertThat(preview.json().hasNonNull("etag")).isFalse();
        assertThat(effects(preview)).hasSize(2).allMatch(effect -> effect.startsWith("ADD "));
        assertThat(api("POST", path + "/previews", exotic.formatted(name)).at("/warnings/0"))
                .contains("Only EC2 knows the type z9.huge");
        assertThat(api("POST", path + "/previews", spec("other", 3)).at("/errors/0/field"))
                .isEqualTo("name");
        assertThat(api("GET", path, "").status()).isEqualTo(404);
    }

    @Test
    void aPreviewNamesOnlyWhatWouldHappenAndChangesNothing() {
        serving.add(spec(name, 3), Map.of("scratch", 1, "shop", 3));
        Reply before = api("GET", path, "");

        Reply same = api("POST", path + "/previews", spec(name, 3));
        Reply protect = api("POST", path + "/previews", spec(name, 3) + "deletionProtection: yes");
        Reply grow = api("POST", path + "/previews", spec(name, 4));
        Reply tune = api("POST", path + "/previews", spec(name, 3) + COMPACTION);

        assertThat(same.at("/kind")).isEqualTo("NONE");
        assertThat(same.at("/etag"))
                .isEqualTo(before.headers().firstValue("ETag").orElseThrow());
        assertThat(protect.at("/differences/0/key")).isEqualTo("deletionProtection");
        assertThat(effects(protect)).isEmpty();
        assertThat(effects(grow)).containsExactly("ADD main-4 local.small with cassandra, spark-worker");
        assertThat(grow.at("/disruptive")).isEqualTo("false");
        assertThat(effects(tune)).containsExactly("RESTART main-1,main-2,main-3 cassandra: properties change");
        assertThat(tune.json().get("warnings").toString())
                .contains("scratch has a replication factor of 1")
                .doesNotContain("shop", "for development");
        assertThat(tune.at("/disruptive")).isEqualTo("true");
        assertThat(api("GET", path, "").text()).isEqualTo(before.text());
    }

    @Test
    void aShrinkBelowAKeyspacesReplicationIsRefusedWithTheFigures() {
        serving.add(spec(name, 4), Map.of("shop", 4));

        Reply apply = api("PUT", path, spec(name, 3));

        assertThat(apply.status()).isEqualTo(400);
        assertThat(apply.at("/detail")).contains("shop has a replication factor of 4", "would have 3 nodes");
        assertThat(api("POST", path + "/previews", spec(name, 3)).json().get("refusals"))
                .isEqualTo(apply.json().get("errors"));
        assertThat(api("GET", path, "").at("/spec/nodeGroups/0/count")).isEqualTo("4");
    }

    @Test
    void theProviderMustHaveRoomForWhatIsAddedAndNoMore() {
        serving.add(spec(name, 3));

        assertThat(api("PUT", path, spec(name, 9)).at("/type")).isEqualTo(Problem.NO_CAPACITY);
        assertThat(api("PUT", path, spec(name, 8)).status()).isEqualTo(202);
    }

    @Test
    void aJoiningNodeDegradesNothingAndIsNoContactPoint() {
        serving.add(spec(name, 3));
        api("PUT", path, spec(name, 4));
        await().until(() -> clusters.named(name).nodes().size() == 4);

        Reply cluster = api("GET", path, "");

        assertThat(cluster.at("/state") + " " + cluster.at("/health")).isEqualTo("UPDATING HEALTHY");
        assertThat(cluster.at("/nodes/3/undergoing/0")).isEqualTo("JOINING");
        assertThat(cluster.at("/nodes/3/instanceType")).isEqualTo("local.small");
        assertThat(api("POST", path + "/connection", "").json().get("contactPoints"))
                .hasSize(3);

        serving.silence(name, "main-2");
        assertThat(api("GET", path, "").at("/health")).isEqualTo("DEGRADED");
        assertThat(api("POST", path + "/connection", "").json().get("contactPoints"))
                .hasSize(2);
    }

    @Test
    void onlyASpecWithOtherWorkTakesAnUpdatesPlace() {
        serving.add(spec(name, 3));
        String first = api("PUT", path, spec(name, 4)).at("/id");

        assertThat(api("PUT", path, spec(name, 4) + "idleStop: 2h").at("/id")).isEqualTo(first);
        assertThat(api("POST", path + "/start", "").at("/id")).isEqualTo(first);
        assertThat(api("PUT", path, spec(name, 5)).at("/id")).isNotEqualTo(first);
        assertThat(ended(first).at("/error")).contains("took its place");
    }

    @Test
    void aCancelledChangeSaysSoAndTheSameSpecCarriesItOn() {
        serving.add(spec(name, 3));
        String tuned = spec(name, 3) + COMPACTION;
        String update = api("PUT", path, tuned).at("/id");
        await().untilAsserted(() -> assertThat(
                        api("GET", "/operations/" + update, "").json().get("steps"))
                .singleElement()
                .satisfies(step -> assertThat(step.get("detail").asString()).isEqualTo("2 nodes to restart")));
        api("POST", "/operations/" + update + "/cancel", "");
        ended(update);

        Reply cluster = api("GET", path, "");
        assertThat(cluster.at("/state") + " " + cluster.at("/unfinished/state")).isEqualTo("RUNNING CANCELLED");
        assertThat(cluster.json().findValues("undergoing"))
                .filteredOn(list -> list.toString().contains("AWAITS_RESTART"))
                .hasSize(2);
        assertThat(signedIn("operator").get(path).text())
                .contains("The last update was cancelled.", "apply the spec again", "Waits for a restart");
        assertThat(api("POST", path + "/previews", tuned).at("/kind")).isEqualTo("CARRY_ON");

        assertThat(api("PUT", path, tuned).at("/kind")).isEqualTo("update");
        assertThat(api("GET", path, "").json().hasNonNull("unfinished")).isFalse();
    }

    @Test
    void aSpecLeavesAStopAloneAndARestartWaitsForIt() {
        serving.add(spec(name, 3));
        String stop = api("POST", path + "/stop", "").at("/id");

        assertThat(api("PUT", path, spec(name, 4)).at("/id")).isEqualTo(stop);
        assertThat(api("POST", path + "/restart", "").at("/detail")).contains("Wait for its operation " + stop);
    }

    @Test
    void aStoppedClusterTakesASpecAndStaysStopped() {
        String noNotes = spec(name, 3).replace("count", "services: [cassandra, spark], count");
        serving.add(noNotes);
        ended(api("POST", path + "/stop", "").at("/id"));

        Reply preview = api("POST", path + "/previews", noNotes + COMPACTION);

        assertThat(preview.at("/warnings/0")).contains("at its next start");
        assertThat(effects(preview)).isEmpty();
        assertThat(api("POST", path + "/restart", "").at("/detail")).contains("is stopped");
        assertThat(ended(api("PUT", path, noNotes + COMPACTION).at("/id")).at("/state"))
                .isEqualTo("SUCCEEDED");
        assertThat(api("GET", path, "").at("/state")).isEqualTo("STOPPED");
    }

    @Test
    void aSpecTakesOverAReplacementOnceTwoNodesShareTheName() {
        serving.add(spec(name, 3));
        String replace = api("POST", path + "/nodes/main-1/replace", "").at("/id");
        await().until(() -> clusters.named(name).nodes().size() == 4);

        Reply cluster = api("GET", path, "");
        assertThat(cluster.at("/health")).isEqualTo("HEALTHY");
        assertThat(cluster.at("/nodes/0/undergoing/0")).isEqualTo("BEING_REPLACED");
        assertThat(cluster.at("/nodes/3/name")).isEqualTo("main-1");
        assertThat(signedIn("viewer").get(path).text()).contains("id=\"node-main-1.old\"", "id=\"node-main-1\"");
        assertThat(api("PUT", path, spec(name, 3) + COMPACTION).at("/kind")).isEqualTo("update");
        assertThat(ended(replace).at("/state")).isEqualTo("CANCELLED");
    }

    @Test
    void aNameThatTwoSilentNodesShareIsRefusedAndAnAddressIsNot(
            @Autowired ClusterChanges changes, @Autowired TransactionTemplate transaction) {
        serving.add(spec(name, 3));
        api("POST", path + "/nodes/main-1/replace", "");
        Cluster cluster =
                await().until(() -> clusters.named(name), both -> both.nodes().size() == 4);
        Node.Found found = new Node.Found("127.0.0.99", "local.small", 4608);
        transaction.executeWithoutResult(status ->
                changes.setFound(cluster.id(), Map.of(cluster.nodes().get(3).id(), found)));
        serving.silence(name, "main-1");
        String old = cluster.nodes().get(0).found().address();

        Reply byName = api("POST", path + "/nodes/main-1/replace?force=true", "");
        Reply byAddress = api("POST", path + "/nodes/" + old + "/replace/preview", "");

        assertThat(byName.at("/detail")).contains("the old node is at " + old, "the new node is at 127.0.0.99");
        assertThat(byAddress.at("/force")).contains("final backup");
    }

    @Test
    void aSpecWaitsForAReplacementThatTheGateHoldsBackAndForceDoesNot() {
        serving.add(spec(name, 3));
        serving.silence(name, "main-3");
        serving.silence(name, "main-2");
        String replace = api("POST", path + "/nodes/main-3/replace", "").at("/id");

        assertThat(api("PUT", path, spec(name, 4)).at("/detail")).contains("Wait for its operation " + replace);

        api("POST", path + "/nodes/main-3/replace?force=true", "");
        assertThat(ended(replace).at("/state")).isEqualTo("CANCELLED");
        assertThat(api("GET", "/audit?cluster=" + name, "").text()).contains("node=main-3 force=true");
    }

    @Test
    void aRestartIsRecordedOnJustTheChosenServices() {
        serving.add(spec(name, 3));

        assertThat(api("POST", path + "/restart?node=main-9", "").at("/errors/0/field"))
                .isEqualTo("node");
        assertThat(api("POST", path + "/restart?node=main-2&service=zeppelin", "")
                        .at("/detail"))
                .contains("main-2 runs no such service", "cassandra");
        assertThat(api("POST", path + "/restart?node=main-2&service=Spark-Worker", "")
                        .at("/kind"))
                .isEqualTo("restart");

        assertThat(clusters.named(name).nodes())
                .extracting(node -> node.tenure().restarts())
                .containsExactly(Tenure.MEMBER.restarts(), Map.of(Service.SPARK_WORKER, 1), Tenure.MEMBER.restarts());
        assertThat(signedIn("operator").get(path + "/restart?node=main-2").text())
                .contains("value=\"main-2\" selected");
    }

    @Test
    void anUpgradeWithNothingNewerRestartsNothing() {
        serving.add(spec(name, 1));

        assertThat(api("POST", path + "/upgrade/preview", "").at("/kind")).isEqualTo("NONE");
        assertThat(signedIn("operator").get(path + "/upgrade").text())
                .contains("nothing newer")
                .doesNotContain("Begin the upgrade");
        assertThat(api("POST", path + "/upgrade", "").at("/kind")).isEqualTo("upgrade");
        assertThat(api("GET", path, "").json().at("/nodes/0/undergoing")).isEmpty();
    }

    @Test
    void aReplacementIsExplainedByWhetherTheNodeServes() {
        serving.add(spec(name, 3));
        serving.silence(name, "main-1");

        Reply alive = api("POST", path + "/nodes/main-2/replace/preview", "");
        Reply dead = api("POST", path + "/nodes/main-1/replace/preview", "");

        assertThat(alive.text()).contains("No row is lost", "ZooKeeper").doesNotContain("Zeppelin");
        assertThat(alive.json().hasNonNull("force")).isFalse();
        assertThat(dead.text()).contains("the old one goes first", "Zeppelin");
        assertThat(dead.at("/force")).contains("no other copy", "quorum", "final backup");
    }

    @Test
    void aProtectedClusterCannotBeDeletedUntilItsSpecAllows() {
        serving.add(spec(name, 1) + "deletionProtection: true");
        String delete = path + "?force=true&confirm=" + name;

        assertThat(api("DELETE", delete, "").at("/detail")).contains("protected", "deletionProtection: false");
        assertThat(signedIn("operator").get(path + "/delete").text())
                .contains("is protected from deletion")
                .doesNotContain("Delete the cluster");

        api("PUT", path, spec(name, 1));
        assertThat(api("DELETE", delete, "").at("/kind")).isEqualTo("delete");
    }

    private static List<String> effects(Reply preview) {
        return preview.json()
                .get("effects")
                .valueStream()
                .map(effect -> effect.get("action").asString() + " "
                        + String.join(
                                ",",
                                effect.get("nodes")
                                        .valueStream()
                                        .map(JsonNode::asString)
                                        .toList()) + " "
                        + effect.get("detail").asString())
                .toList();
    }
}
