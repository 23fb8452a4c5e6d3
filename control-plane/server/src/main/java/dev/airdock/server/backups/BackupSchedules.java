package dev.airdock.server.backups;

import dev.airdock.core.spec.BackupSchedule;
import java.time.Clock;
import java.util.Date;
import java.util.Set;
import java.util.UUID;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Keeps one Quartz trigger per cluster, set to its next backup. Each firing sets the next, so however many times were
 * missed while the control plane was down, one trigger is overdue and one backup runs. Quartz joins the caller's
 * transaction.
 */
@Component
@Transactional(propagation = Propagation.MANDATORY)
public class BackupSchedules {
    private static final String GROUP = "backups";

    /** The trigger repeats only if its firing failed to set the next. */
    private static final int RETRY_MINUTES = 1;

    private final Scheduler scheduler;
    private final Clock clock;

    BackupSchedules(Scheduler scheduler, Clock clock) {
        this.scheduler = scheduler;
        this.clock = clock;
    }

    public void arm(UUID clusterId, BackupSchedule schedule) {
        JobDetail job = JobBuilder.newJob(ScheduledBackup.class)
                .withIdentity(key(clusterId))
                .build();
        Trigger trigger = TriggerBuilder.newTrigger()
                .withIdentity(clusterId.toString(), GROUP)
                .startAt(Date.from(schedule.nextAfter(clock.instant())))
                .withSchedule(SimpleScheduleBuilder.repeatMinutelyForever(RETRY_MINUTES)
                        .withMisfireHandlingInstructionIgnoreMisfires())
                .build();
        try {
            scheduler.scheduleJob(job, Set.of(trigger), true);
        } catch (SchedulerException e) {
            throw new IllegalStateException("The backup schedule could not be stored", e);
        }
    }

    public void disarm(UUID clusterId) {
        try {
            scheduler.deleteJob(key(clusterId));
        } catch (SchedulerException e) {
            throw new IllegalStateException("The backup schedule could not be removed", e);
        }
    }

    private static JobKey key(UUID clusterId) {
        return JobKey.jobKey(clusterId.toString(), GROUP);
    }
}
