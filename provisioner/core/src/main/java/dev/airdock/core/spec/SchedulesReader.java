package dev.airdock.core.spec;

import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Reads {@code backup}, {@code repair} and {@code snapshots}. */
final class SchedulesReader {
    static final int MOST_KEPT = 1000;

    private SchedulesReader() {}

    static BackupSchedule backup(Field field) {
        Field.Section keys = field.section(SpecKeys.BACKUP.names());
        return new BackupSchedule(cron(keys, BackupSchedule.DAILY), zone(keys, BackupSchedule.DAILY));
    }

    static RepairSchedule repair(Field field) {
        RepairSchedule usual = RepairSchedule.WEEKLY;
        Field.Section keys = field.switchable(SpecKeys.REPAIR.names());
        return new RepairSchedule(enabled(field, keys, true), cron(keys, usual), zone(keys, usual));
    }

    static SnapshotSchedule snapshots(Field field, @Nullable Provider provider) {
        SnapshotSchedule usual = SnapshotSchedule.DAILY;
        Field.Section keys = field.switchable(SpecKeys.SNAPSHOTS.names());
        return new SnapshotSchedule(
                enabled(field, keys, provider == Provider.EC2 || field.given()),
                cron(keys, usual),
                zone(keys, usual),
                keys.get("keep")
                        .number(1, MOST_KEPT, "Say how many snapshots to keep.")
                        .orElse(usual.keep()));
    }

    private static boolean enabled(Field field, Field.Section keys, boolean usual) {
        if (field.isMapping()) {
            return keys.get("enabled").flag().orElse(usual);
        }
        return field.isList()
                ? usual
                : field.as(
                                Field::parseFlag,
                                "true, false or a section",
                                "For a schedule of your own, write \"" + field.path() + ": {schedule: 0 4 * * *}\".")
                        .orElse(usual);
    }

    private static String cron(Field.Section keys, Schedule usual) {
        Field schedule = keys.get("schedule");
        String cron = schedule.text().map(text -> text.replaceAll("\\s+", " ")).orElse(usual.schedule());
        try {
            if (schedule.given()) {
                new WallClockCron(cron).nextAfter(LocalDateTime.of(2000, 1, 1, 0, 0));
            }
        } catch (IllegalArgumentException e) {
            schedule.reject(
                    Field.quote(cron) + " is not a usable schedule (" + Field.shorten(String.valueOf(e.getMessage()))
                            + ").",
                    "Give minute, hour, day of month, month and day of week, as in \"" + usual.schedule() + "\".");
        }
        return cron;
    }

    private static ZoneId zone(Field.Section keys, Schedule usual) {
        return keys.get("timeZone")
                .oneOf(ZoneId.getAvailableZoneIds(), "time zone, such as UTC or Europe/Paris")
                .map(ZoneId::of)
                .orElse(usual.timeZone());
    }
}
