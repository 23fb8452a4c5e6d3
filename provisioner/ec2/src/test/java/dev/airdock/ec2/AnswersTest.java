package dev.airdock.ec2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.airdock.core.clusters.Setback;
import dev.airdock.core.operations.NotYetException;
import dev.airdock.core.operations.RefusedException;
import java.util.List;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.ec2.model.Ec2Exception;
import software.amazon.awssdk.services.ec2.model.StateReason;

class AnswersTest {
    @Test
    void anErrorThatLeavesTheOutcomeOpenIsNeverARefusal() {
        assertThat(List.of(
                        SdkClientException.create("Read timed out"),
                        error(503, "RequestLimitExceeded"),
                        error(500, "InternalError")))
                .allSatisfy(error -> {
                    assertThat(Answers.read("ec2:RunInstances", error)).isInstanceOf(NotYetException.class);
                    assertThat(Answers.shortage(error, "r4.xlarge", "us-east-1b"))
                            .isEmpty();
                });
    }

    @Test
    void missingCredentialsAreSaidInAFewWords() {
        SdkException none = catchThrowableOfType(
                SdkException.class,
                AwsCredentialsProviderChain.of(SystemPropertyCredentialsProvider.create())::resolveCredentials);

        assertThat(Answers.whyUnsigned(none)).isEqualTo("It has no credentials.");
    }

    @Test
    void aRefusalNamesItsFix() {
        assertThat(Answers.read("ec2:RunInstances", error(400, "VcpuLimitExceeded")))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("Service Quotas");
        assertThat(Answers.read("ec2:StopInstances", error(403, "UnauthorizedOperation")))
                .hasMessageContaining("may not call ec2:StopInstances")
                .hasMessageNotContaining("Zm9v");
    }

    @Test
    void onlyEc2sOwnTroubleIsWorthAnotherTry() {
        assertThat(Answers.shortage(error(500, "InsufficientInstanceCapacity"), "r4.xlarge", "us-east-1b"))
                .contains(new Setback(
                        true, "EC2 has no capacity for r4.xlarge in us-east-1b (InsufficientInstanceCapacity)."));
        assertThat(Answers.ending(reason("Server.InternalError")).shortage()).isTrue();
        assertThat(Answers.ending(reason("Client.VolumeLimitExceeded")).shortage())
                .isFalse();
    }

    private static StateReason reason(String code) {
        return StateReason.builder().code(code).message(code + ": words").build();
    }

    private static SdkException error(int status, String code) {
        return Ec2Exception.builder()
                .statusCode(status)
                .awsErrorDetails(AwsErrorDetails.builder()
                        .errorCode(code)
                        .errorMessage("No. Encoded authorization failure message: Zm9v")
                        .build())
                .build();
    }
}
