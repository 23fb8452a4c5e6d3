package dev.airdock.system.ec2;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.TagSpecification;

/** The sweeper removes only what the database meant to delete. */
class SweeperTest extends OnEmulator {
    @Test
    void anInstanceThatTheDatabaseDoesNotKnowRaisesAnAlertAndIsLeftAlone() {
        create(spec("known", ONE));
        Instance model = instances("known").get(0);
        String unknown = launch(
                model,
                Stream.of(
                                tag("airdock:installation", Account.tag(model, "airdock:installation")),
                                tag("airdock:cluster", UUID.randomUUID().toString()),
                                tag("airdock:node", UUID.randomUUID().toString()))
                        .toList());
        String foreign = launch(
                model, List.of(tag("airdock:installation", UUID.randomUUID().toString())));

        eventually().until(() -> !api.list("/alerts").isEmpty());
        api.succeeded(delete("known", false));

        assertThat(api.list("/alerts"))
                .extracting(alert -> alert.get("kind").asString())
                .containsExactly("unknown-instance");
        assertThat(installation.succeed("alerts").out()).contains(unknown);
        assertThat(ids(account.instances())).containsExactlyInAnyOrder(unknown, foreign);

        account.terminate(unknown);
        account.terminate(foreign);
        eventually().until(() -> api.list("/alerts").isEmpty());
    }

    @Test
    void anInstanceOfADeletedNodeThatShowsLateIsRemoved() {
        create(spec("gone", ONE));
        Instance model = instances("gone").get(0);
        api.succeeded(delete("gone", false));

        String late = launch(model, model.tags());

        eventually().until(() -> account.instances().isEmpty());
        assertThat(calls("TerminateInstances"))
                .extracting(call -> call.get("InstanceId.1"))
                .contains(late);
    }

    private String launch(Instance model, List<Tag> tags) {
        return account.ec2
                .runInstances(request -> request.minCount(1)
                        .maxCount(1)
                        .imageId(model.imageId())
                        .subnetId(model.subnetId())
                        .tagSpecifications(TagSpecification.builder()
                                .resourceType(ResourceType.INSTANCE)
                                .tags(tags)
                                .build()))
                .instances()
                .get(0)
                .instanceId();
    }

    private static Tag tag(String key, String value) {
        return Tag.builder().key(key).value(value).build();
    }
}
