package dev.airdock.core.spec;

import java.time.ZoneId;

/** When notebooks are backed up: five-field cron, in a time zone. */
public record BackupSchedule(String schedule, ZoneId timeZone) {}
