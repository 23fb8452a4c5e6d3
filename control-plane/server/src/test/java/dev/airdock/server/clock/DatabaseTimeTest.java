package dev.airdock.server.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class DatabaseTimeTest {
    private Instant truth = Instant.parse("2030-01-01T00:00:00Z");
    private Duration skew = Duration.ZERO;
    private Duration delay = Duration.ZERO;

    private final DatabaseTime time = new DatabaseTime(() -> truth.plus(skew), () -> {
        Instant told = truth;
        truth = truth.plus(delay);
        return told;
    });

    @Test
    void followsTheDatabaseThereAndBack() {
        for (Duration off : new Duration[] {Duration.ofMinutes(12), Duration.ofHours(-3), Duration.ZERO}) {
            skew = off;
            time.adjust();
            truth = truth.plusSeconds(1);

            assertThat(time.instant()).isEqualTo(truth);
        }
    }

    @Test
    void neitherASmallDifferenceNorASlowAnswerMovesIt() {
        skew = Duration.ofMillis(300);
        time.adjust();
        delay = Duration.ofSeconds(20);
        time.adjust();

        assertThat(time.instant()).isEqualTo(truth.plus(skew));
    }
}
