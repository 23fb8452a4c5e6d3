package dev.airdock.system.ec2;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.ec2.model.Instance;
import tools.jackson.databind.JsonNode;

/** Whatever goes wrong in a launch, nothing billed is lost or doubled. */
class LaunchFaultsTest extends OnEmulator {
    /** The SDK tries a call four times by itself. */
    private static final int MORE_THAN_THE_SDK_TRIES = 5;

    @Test
    void lostRepliesDoubleNothing() {
        inject(LateVisibility.ofInstances(6));
        inject(Faults.lostReplies("CreateSecurityGroup").times(1));
        inject(Faults.lostReplies("AuthorizeSecurityGroupIngress").times(1));
        inject(Faults.lostReplies("RunInstances").times(MORE_THAN_THE_SDK_TRIES));

        create(spec("lossy", ONE));

        assertThat(launched()).hasSize(1);
        assertThat(calls("RunInstances")).hasSizeGreaterThan(MORE_THAN_THE_SDK_TRIES);
        assertThat(account.snapshot())
                .filteredOn(thing -> thing.contains(" airdock-"))
                .hasSize(1);
    }

    @Test
    void aControlPlaneKilledBeforeTheReplyNeitherDoublesNorLosesTheInstance() throws IOException {
        Fault hidden = inject(LateVisibility.ofInstances(Integer.MAX_VALUE));
        Fault held = inject(Faults.heldReplies("RunInstances"));
        apply(spec("crash", ONE));
        held.awaitStrikes(1);

        controlPlane.kill();
        held.lift();
        // It returns only when the create has ended.
        CompletableFuture<?> up = CompletableFuture.runAsync(installation::up);
        eventually().ignoreExceptions().until(() -> state("crash").equals("CREATING"));
        JsonNode delete = delete("crash", false);

        awaitWaitingFor(delete, "to end");
        assertThat(calls("RunInstances"))
                .as("the launch was settled by asking again")
                .hasSizeGreaterThan(1);
        assertThat(instances("crash")).hasSize(1);
        hidden.lift();
        api.succeeded(delete);
        up.join();
        assertThat(launched()).hasSize(1);
    }

    @Test
    void whatIsSlowToShowIsWaitedFor() {
        inject(LateVisibility.ofGroups(2));
        inject(LateVisibility.ofGroupsToLaunches().times(1));
        inject(LateVisibility.ofInstances(3));

        create(spec("late", THREE));

        assertThat(launched()).hasSize(3);
    }

    @Test
    void smallAndEmptyPagesHideNothing() {
        inject(new SmallPages());

        create(spec("paged", THREE));
        assertThat(zones(launched())).containsExactlyInAnyOrderElementsOf(Account.ZONES);

        api.succeeded(delete("paged", false));
    }

    @Test
    void throttlingIsWaitedOutAndNamed() {
        Fault throttling = inject(Faults.throttling("RunInstances"));
        JsonNode create = apply(spec("throttled", ONE));

        awaitWaitingFor(create, "throttling ec2:RunInstances");
        throttling.lift();

        api.succeeded(create);
        assertThat(launched()).hasSize(1);
    }

    @Test
    void aRackMovesToASpareZoneWhenItsOwnHasNoCapacity() {
        Map<String, Object> spec = spec("spare", THREE);
        spec.put(
                "subnets",
                Stream.concat(account.subnets.stream(), Stream.of(account.addSubnet("us-east-1d")))
                        .toList());
        inject(Faults.noCapacityIn(account.subnets.get(1)));

        create(spec);

        assertThat(zones(launched())).containsExactlyInAnyOrder("us-east-1a", "us-east-1c", "us-east-1d");
    }

    @Test
    void withNoSpareZoneAShortageFailsTheCreateAndReleasesTheOtherRacks() {
        inject(Faults.noCapacityIn(account.subnets.get(1)));

        assertThat(failed(apply(spec("short", THREE))))
                .contains(
                        "no capacity for r4.xlarge in us-east-1b",
                        "InsufficientInstanceCapacity",
                        "another instanceType");

        assertThat(zones(launched())).containsExactlyInAnyOrder("us-east-1a", "us-east-1c");
        assertTheAccountIsAsItWas();
    }

    @Test
    void aQuotaFailsAtOnceInPlainWordsAndTheSameSpecWorksOnceItIsRaised() {
        Fault quota = inject(Faults.vcpuQuota(call -> call.get("SubnetId").equals(account.subnets.get(2))));

        assertThat(failed(apply(spec("quota", THREE)))).contains("quota", "limit of 8 vCPUs", "Service Quotas");

        assertThat(quota.strikes()).isOne();
        assertThat(state("quota")).isEqualTo("FAILED");
        assertThat(launched()).hasSize(2);
        assertTheAccountIsAsItWas();

        quota.lift();
        create(spec("quota", THREE));
        assertThat(zones(instances("quota"))).containsExactlyInAnyOrderElementsOf(Account.ZONES);
    }

    @Test
    void anInstanceThatEc2LosesWhilePendingIsLaunchedAgainUnderANewToken() {
        inject(new DeathWhilePending("Server.InternalError").times(1));

        create(spec("unlucky", ONE));

        assertThat(launched()).hasSize(2).extracting(Instance::clientToken).doesNotHaveDuplicates();
        assertThat(instances("unlucky")).hasSize(1);
    }

    @Test
    void anInstanceThatCanNeverStartFailsTheCreateWithItsReason() {
        inject(new DeathWhilePending("Client.VolumeLimitExceeded").times(1));

        assertThat(failed(apply(spec("doomed", THREE)))).contains("Client.VolumeLimitExceeded", "quota of gp3");

        assertThat(launched()).hasSize(3);
        assertTheAccountIsAsItWas();
    }

    @Test
    void aCancelledCreateReleasesEverythingAndKeepsTheConsoles() {
        controlPlane.agents.booting = false;
        JsonNode create = apply(spec("cancelled", THREE));
        awaitWaitingFor(create, "the agent on");

        post("/operations/" + create.get("id").asString() + "/cancel");

        JsonNode ended = api.ended(create);
        assertThat(ended.get("state").asString()).isEqualTo("CANCELLED");
        assertThat(ended.at("/result/logs").values())
                .hasSize(3)
                .allMatch(log -> log.asString().contains("Linux version"));
        assertThat(launched()).hasSize(3);
        assertTheAccountIsAsItWas();
    }

    @Test
    void aStartWaitsForCapacityAndKeepsItsInstance() {
        create(spec("parked", ONE));
        api.succeeded(post("/clusters/parked/stop"));
        Fault shortage = inject(Faults.noCapacity(call -> call.does("StartInstances")));

        JsonNode start = post("/clusters/parked/start");
        awaitWaitingFor(start, "no capacity");
        shortage.lift();

        api.succeeded(start);
        assertThat(launched()).hasSize(1);
    }
}
