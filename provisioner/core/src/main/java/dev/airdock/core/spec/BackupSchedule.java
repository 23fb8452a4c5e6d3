package dev.airdock.core.spec;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;

/** When notebooks are backed up: five-field cron, in a time zone. */
public record BackupSchedule(String schedule, ZoneId timeZone) {
    public static final BackupSchedule DAILY = new BackupSchedule("0 2 * * *", ZoneId.of("UTC"));

    /**
     * The first backup that is due strictly after that instant. A time that daylight saving skips is due when the
     * clocks jump, and one that it repeats is due only the first time.
     */
    public Instant nextAfter(Instant instant) {
        WallClockCron cron = new WallClockCron(schedule);
        LocalDateTime time = LocalDateTime.ofInstant(instant, timeZone);
        while (true) {
            time = cron.nextAfter(time);
            ZoneOffsetTransition change = timeZone.getRules().getTransition(time);
            Instant due = change != null && change.isGap()
                    ? change.getInstant()
                    : time.atZone(timeZone).toInstant();
            if (due.isAfter(instant)) {
                return due;
            }
        }
    }
}
