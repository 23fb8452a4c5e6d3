package dev.airdock.system.ec2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.DescribeSubnetsResponse;
import software.amazon.awssdk.services.ec2.model.Ec2Exception;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;

/** The other tests prove nothing unless the front keeps EC2's contract, as the SDK sees it. */
class FrontTest extends OnEmulator {
    private Ec2Client ec2;
    private RunInstancesRequest request;

    @BeforeEach
    void connect() {
        ec2 = Account.client(Ec2Client.builder(), controlPlane.emulator.front.endpoint());
        request = RunInstancesRequest.builder()
                .minCount(1)
                .maxCount(1)
                .imageId(account.amazonLinux("x86_64"))
                .subnetId(account.subnets.get(0))
                .clientToken(UUID.randomUUID().toString())
                .build();
    }

    @AfterEach
    void disconnect() {
        ec2.close();
        ids(account.instances()).forEach(account::terminate);
    }

    @Test
    void aClientTokenLaunchesOnceInEachZone() {
        String first = launch(request);
        launch(request.toBuilder().clientToken("another").build());

        assertThat(launch(request)).isEqualTo(first);
        assertRefused(
                () -> launch(request.toBuilder().instanceType("r4.xlarge").build()), "IdempotentParameterMismatch");
        String elsewhere =
                launch(request.toBuilder().subnetId(account.subnets.get(1)).build());
        Filter byToken = Filter.builder()
                .name("client-token")
                .values(request.clientToken())
                .build();
        assertThat(ec2.describeInstances(list -> list.filters(byToken)).reservations())
                .flatExtracting(reservation -> ids(reservation.instances()))
                .containsExactly(first, elsewhere);

        account.terminate(first);
        assertRefused(() -> launch(request), "IdempotentInstanceTerminated");
    }

    @Test
    void aGroupWithAMemberCannotBeDeleted() {
        String group = account.addGroup("members");
        String member = launch(request.toBuilder().securityGroupIds(group).build());

        assertRefused(() -> ec2.deleteSecurityGroup(delete -> delete.groupId(group)), "DependencyViolation");

        account.terminate(member);
        ec2.deleteSecurityGroup(delete -> delete.groupId(group));
    }

    @Test
    void aHiddenInstanceIsNotFoundAndRunsAllTheSame() {
        inject(LateVisibility.ofInstances(Integer.MAX_VALUE));
        String id = launch(request);

        assertThat(ec2.describeInstances().toString()).doesNotContain(id);
        assertRefused(
                () -> ec2.terminateInstances(terminate -> terminate.instanceIds(id)), "InvalidInstanceID.NotFound");
        assertThat(ids(account.instances())).containsExactly(id);
    }

    @Test
    void smallPagesHoldEveryItemBetweenEmptyOnes() {
        inject(new SmallPages());
        Filter three =
                Filter.builder().name("subnet-id").values(account.subnets).build();

        List<DescribeSubnetsResponse> pages = ec2.describeSubnetsPaginator(list -> list.filters(three)).stream()
                .toList();

        assertThat(pages).extracting(page -> page.subnets().size()).containsExactly(0, 1, 0, 1, 0, 1, 0);
    }

    private String launch(RunInstancesRequest launch) {
        return ec2.runInstances(launch).instances().get(0).instanceId();
    }

    private static void assertRefused(Runnable call, String code) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        Ec2Exception.class,
                        error -> assertThat(error.awsErrorDetails().errorCode()).isEqualTo(code));
    }
}
