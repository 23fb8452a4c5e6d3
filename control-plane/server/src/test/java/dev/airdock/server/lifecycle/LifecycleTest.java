package dev.airdock.server.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.airdock.api.Problem;
import dev.airdock.core.clusters.Node;
import dev.airdock.core.machines.Machine;
import dev.airdock.server.ServerTest;
import dev.airdock.server.clusters.Clusters;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class LifecycleTest extends ServerTest {
    private final String name = unique("c");
    private final String path = "/clusters/" + name;

    @Autowired
    Clusters clusters;

    @AfterEach
    void delete() {
        Reply delete = api("DELETE", path + "?force=true&confirm=" + name, "");
        if (delete.status() == 202) {
            assertThat(ended(delete.at("/id")).at("/state")).isEqualTo("SUCCEEDED");
        }
    }

    @Test
    void aRefusedSpecChangesNothing() {
        Reply unknownType = api("PUT", path, spec(name, 1).replace("small", "smal"));
        assertThat(unknownType.status()).isEqualTo(400);
        assertThat(unknownType.at("/errors/0/field")).isEqualTo("nodeGroups[0].instanceType");
        assertThat(unknownType.at("/errors/0/value")).isEqualTo("local.smal");
        assertThat(unknownType.at("/errors/0/fix")).contains("local.small");
        assertThat(api("PUT", path, spec("other", 1)).at("/errors/0/field")).isEqualTo("name");
        assertThat(api("PUT", path, spec(name, 6)).at("/type")).isEqualTo(Problem.NO_CAPACITY);

        assertThat(api("GET", path, "").status()).isEqualTo(404);
        assertThat(api("GET", "/operations?cluster=" + name, "").json().get("items"))
                .isEmpty();
    }

    @Test
    void simultaneousCreatesMakeOneCluster() {
        List<CompletableFuture<Reply>> replies = IntStream.range(0, 6)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> api("PUT", path, spec(name, 3)), task -> new Thread(task).start()))
                .toList();

        assertThat(replies.stream().map(reply -> reply.join().at("/id")).distinct())
                .hasSize(1);
        assertThat(api("GET", path, "").at("/state")).isEqualTo("CREATING");
        assertThat(clusters.named(name).allNodes()).hasSize(3);
    }

    @Test
    void honoursPreconditions() {
        String later = spec(name, 1) + "backup: {schedule: '0 5 * * *'}";
        assertThat(api("PUT", path, spec(name, 1), "If-Match", "*").status()).isEqualTo(412);
        assertThat(api("PUT", path, spec(name, 1), "If-None-Match", "*").status())
                .isEqualTo(202);
        assertThat(api("PUT", path, spec(name, 1), "If-None-Match", "*").status())
                .isEqualTo(412);
        String etag = api("GET", path, "").headers().firstValue("ETag").orElseThrow();

        assertThat(api("PUT", path, later, "If-Match", etag).status()).isEqualTo(202);
        assertThat(api("PUT", path, spec(name, 1), "If-Match", etag).status()).isEqualTo(412);
        assertThat(api("GET", path, "").at("/spec/backup/schedule")).isEqualTo("0 5 * * *");
    }

    @Test
    void aDeleteNeedsTheNameAndSupersedesACreate() {
        String create = api("PUT", path, spec(name, 3)).at("/id");
        List<UUID> nodes = poweredOn();
        assertThat(api("DELETE", path, "").at("/errors/0/field")).isEqualTo("confirm");

        assertThat(ended(api("DELETE", path + "?confirm=" + name, "").at("/id")).at("/state"))
                .isEqualTo("SUCCEEDED");

        assertThat(ended(create).at("/state")).isEqualTo("CANCELLED");
        assertThat(provider.machines.keySet()).doesNotContainAnyElementsOf(nodes);
        assertThat(api("GET", path, "").status()).isEqualTo(404);
    }

    @Test
    void aNewSpecForAClusterThatNeverCameUpReplacesItsMachines() {
        api("PUT", path, spec(name, 3));
        List<UUID> first = poweredOn();

        api("PUT", path, spec(name, 1));

        assertThat(poweredOn()).hasSize(1).doesNotContainAnyElementsOf(first);
        assertThat(provider.machines.keySet()).doesNotContainAnyElementsOf(first);
        assertThat(clusters.named(name).retired()).isEmpty();
    }

    @Test
    void aCancelledCreateLeavesAFailedClusterWhoseNotesAreOutOfReach() {
        String create = api("PUT", path, spec(name, 1)).at("/id");
        List<UUID> nodes = poweredOn();
        api("POST", "/operations/" + create + "/cancel", "");

        assertThat(ended(create).at("/state")).isEqualTo("CANCELLED");
        assertThat(provider.machines.get(nodes.get(0)).power()).isEqualTo(Machine.Power.OFF);
        assertThat(api("GET", path, "").at("/state")).isEqualTo("FAILED");
        assertThat(api("GET", path + "/notes", "").at("/detail")).contains("is FAILED", "Start it");
    }

    @Test
    void storesNoPasswordInTheClear() {
        api("PUT", path, spec(name, 1));
        String password = clusters.secrets(clusters.named(name).id()).spark().reveal();

        assertThat(jdbc.sql("select encode(sealed_secrets, 'escape') || cluster::text from cluster where name = ?")
                        .param(name)
                        .query(String.class)
                        .single())
                .doesNotContain(password);
        assertThat(api("GET", path, "").text()).doesNotContain(password);
    }

    @Test
    void thereIsNoCqlLoginBeforeTheRingIsSecured() {
        api("PUT", path, spec(name, 1));

        Reply early = api("POST", path + "/connection", "");

        assertThat(early.status()).isEqualTo(409);
        assertThat(early.at("/detail")).contains("until it has come up");
    }

    private List<UUID> poweredOn() {
        List<UUID> nodes = clusters.named(name).nodes().stream().map(Node::id).toList();
        await().until(() -> provider.machines.keySet().containsAll(nodes));
        return nodes;
    }
}
