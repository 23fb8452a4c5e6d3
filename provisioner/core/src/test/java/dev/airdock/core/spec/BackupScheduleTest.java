package dev.airdock.core.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupScheduleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 2 * * *       | UTC              | 2027-01-01T01:59:59.999Z | 2027-01-01T02:00:00Z
            0 2 * * *       | UTC              | 2027-01-01T02:00:00Z     | 2027-01-02T02:00:00Z
            * * * * *       | UTC              | 2027-01-01T02:00:30.5Z   | 2027-01-01T02:01:00Z
            0 2 * * *       | Asia/Kolkata     | 2027-01-01T00:00:00Z     | 2027-01-01T20:30:00Z
            0 0 29 2 *      | UTC              | 2027-01-01T00:00:00Z     | 2028-02-29T00:00:00Z
            0 0 31 * *      | UTC              | 2027-01-31T00:00:00Z     | 2027-03-31T00:00:00Z
            0 0 * * 0       | UTC              | 2027-01-01T00:00:00Z     | 2027-01-03T00:00:00Z
            0 0 * * 7       | UTC              | 2027-01-01T00:00:00Z     | 2027-01-03T00:00:00Z
            0 0 * * 0-6     | UTC              | 2027-01-02T00:00:00Z     | 2027-01-03T00:00:00Z
            0 0 * * mon-fri | UTC              | 2027-01-01T00:00:00Z     | 2027-01-04T00:00:00Z
            0 0 15 * MON    | UTC              | 2027-01-11T00:00:00Z     | 2027-01-15T00:00:00Z
            30 2 * * *      | America/New_York | 2027-03-13T07:30:00Z     | 2027-03-14T07:00:00Z
            30 2 * * *      | America/New_York | 2027-03-14T07:00:00Z     | 2027-03-15T06:30:00Z
            30 1 * * *      | America/New_York | 2027-11-07T04:00:00Z     | 2027-11-07T05:30:00Z
            30 1 * * *      | America/New_York | 2027-11-07T05:30:00Z     | 2027-11-08T06:30:00Z
            30 1 * * *      | America/New_York | 2027-11-07T06:15:00Z     | 2027-11-08T06:30:00Z
            """)
    void findsTheNextBackup(String cron, ZoneId zone, Instant after, Instant next) {
        assertThat(new BackupSchedule(cron, zone).nextAfter(after)).isEqualTo(next);
    }

    @ParameterizedTest
    @CsvSource({
        "0 2 * * *, Europe/Paris",
        "30 1 * * *, Europe/London",
        "0 0 * * *, America/Santiago",
        "15 2 * * *, Australia/Lord_Howe"
    })
    void aDailyBackupRunsOnceOnEveryDayOfTheYear(String cron, ZoneId zone) {
        BackupSchedule schedule = new BackupSchedule(cron, zone);
        Instant newYear = LocalDateTime.of(2026, 12, 31, 23, 59).atZone(zone).toInstant();

        assertThat(Stream.iterate(schedule.nextAfter(newYear), schedule::nextAfter)
                        .limit(365)
                        .map(due -> due.atZone(zone).getDayOfYear()))
                .isEqualTo(IntStream.rangeClosed(1, 365).boxed().toList());
    }
}
