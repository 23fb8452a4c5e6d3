package dev.airdock.system.ec2;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.UserIdGroupPair;
import tools.jackson.databind.JsonNode;

/** A delete works on whatever is left of a cluster, and succeeds only when all of that is gone. */
class DestroyFaultsTest extends OnEmulator {
    @Test
    void aClusterWhoseMasterIsGoneIsDeleted() {
        create(spec("headless", ONE, workers(2, false)));
        ids(instances("headless-main")).forEach(account::terminate);

        api.succeeded(delete("headless", false));
    }

    @Test
    void aClusterWhoseWorkersAreGoneIsDeleted() {
        create(spec("idle", ONE, workers(2, false)));
        ids(instances("idle-burst")).forEach(account::terminate);

        api.succeeded(delete("idle", false));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTerminatedInstanceWithNoTagsGroupsOrAddressBreaksNothing(boolean stillMatches) {
        inject(Faults.bareTerminated(stillMatches));
        create(spec("bare", ONE, workers(1, false)));
        account.terminate(ids(instances("bare-burst")).get(0));

        assertThat(failed(apply(spec("bare", ONE, workers(1, false))))).contains("burst-1 is gone");
        assertThat(installation.succeed("clusters", "list").out()).contains("bare");
        assertThat(api.get("/clusters/bare").get("nodes")).hasSize(2);

        api.succeeded(delete("bare", false));
        assertThat(api.list("/alerts")).isEmpty();
    }

    @Test
    void aDeleteOutwaitsASlowShutdownAndALingeringInterface() {
        create(spec("slow", ONE));
        String group = groupOf("slow");
        Fault lingering = inject(Faults.lingeringInterface());
        Fault shutdown = inject(Faults.slowShutdown());

        JsonNode delete = delete("slow", false);
        awaitWaitingFor(delete, "to end");
        shutdown.lift();
        awaitWaitingFor(delete, group);
        assertThat(state("slow")).isEqualTo("DELETING");
        lingering.lift();

        api.succeeded(delete);
    }

    @Test
    void twoClustersThatAdmitEachOtherAreBothDeleted() {
        create(spec("left", ONE));
        create(admitting("right", groupOf("left")));
        create(admitting("left", groupOf("right")));
        assertThat(account.rules(groupOf("left"))).contains("tcp 9042-9042 " + groupOf("right"));

        api.succeeded(delete("left", false));
        api.succeeded(delete("right", false));
    }

    @Test
    void aStrangersRuleHoldsTheDeleteBackAndIsNamedButNotTouched() {
        create(spec("held", ONE));
        String ours = groupOf("held");
        String stranger = account.addGroup("stranger");
        account.ec2.authorizeSecurityGroupIngress(request -> request.groupId(stranger)
                .ipPermissions(IpPermission.builder()
                        .ipProtocol("-1")
                        .userIdGroupPairs(
                                UserIdGroupPair.builder().groupId(ours).build())
                        .build()));

        JsonNode delete = delete("held", false);
        awaitWaitingFor(delete, stranger);
        assertThat(account.rules(stranger)).containsExactly("all " + ours);
        account.ec2.deleteSecurityGroup(request -> request.groupId(stranger));

        api.succeeded(delete);
    }

    @Test
    void aVolumeThatWasDetachedGoesToo() {
        create(spec("loose", ONE));
        Instance instance = instances("loose").get(0);
        String volume = Account.dataVolume(instance);
        account.ec2.detachVolume(request ->
                request.volumeId(volume).instanceId(instance.instanceId()).device("/dev/sdf"));

        api.succeeded(delete("loose", false));

        assertThat(calls("DeleteVolume"))
                .extracting(call -> call.get("VolumeId"))
                .contains(volume);
    }

    @Test
    void lostRepliesAndThrottlingDoNotStopADelete() {
        create(spec("flaky", ONE));
        inject(Faults.lostReplies("TerminateInstances").times(1));
        inject(Faults.throttling("TerminateInstances").times(1));
        inject(Faults.lostReplies("RevokeSecurityGroupIngress").times(1));
        inject(Faults.lostReplies("DeleteSecurityGroup").times(1));

        api.succeeded(delete("flaky", false));
    }

    @Test
    void aDeleteThatMayNotTerminateFailsAndKeepsTheCluster() {
        create(spec("stuck", ONE));
        inject(Faults.forbidden("TerminateInstances"));

        assertThat(failed(delete("stuck", false))).contains("ec2:TerminateInstances", "IAM policy");

        assertThat(state("stuck")).isEqualTo("FAILED");
        assertThat(instances("stuck")).hasSize(1);
    }

    private Map<String, Object> admitting(String name, String group) {
        Map<String, Object> spec = spec(name, ONE);
        spec.put("firewall", List.of(Map.of("securityGroup", group)));
        return spec;
    }
}
