package dev.airdock.server.schedules;

import dev.airdock.core.clusters.Cluster;
import dev.airdock.core.spec.ClusterSpec;
import java.time.Clock;
import java.time.Instant;
import java.util.Date;
import java.util.Set;
import java.util.UUID;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.impl.matchers.GroupMatcher;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Keeps one Quartz trigger for each cluster and routine, set to its next time. Each firing sets the next, so however
 * many times were missed while the control plane was down, one trigger is overdue and the routine runs once. Quartz
 * joins the caller's transaction.
 */
@Component
@Transactional(propagation = Propagation.MANDATORY)
public class Schedules {
    /** The trigger repeats only if its firing failed to set the next. */
    private static final int RETRY_MINUTES = 1;

    private final Scheduler scheduler;
    private final ObjectProvider<Routine> routines;
    private final Clock clock;

    Schedules(Scheduler scheduler, ObjectProvider<Routine> routines, Clock clock) {
        this.scheduler = scheduler;
        this.routines = routines;
        this.clock = clock;
    }

    /** Sets every routine of the cluster to its next time under this spec. */
    public void arm(UUID clusterId, ClusterSpec spec) {
        routines.forEach(routine -> arm(routine, clusterId, spec, clock.instant()));
    }

    public void disarm(UUID clusterId) {
        routines.forEach(routine -> remove(key(routine, clusterId)));
        try {
            scheduler
                    .getJobKeys(GroupMatcher.jobGroupEquals(clusterId.toString()))
                    .forEach(this::remove);
        } catch (SchedulerException e) {
            throw new IllegalStateException("The schedules of " + clusterId + " could not be listed", e);
        }
    }

    /** For what is no routine. It is disarmed with its cluster. */
    public static JobKey key(UUID clusterId, String name) {
        return JobKey.jobKey(name, clusterId.toString());
    }

    /** One that is {@linkplain EarlyFirings early} is only set again. */
    void fire(String name, Cluster cluster, Instant due) {
        Routine routine = routines.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        Instant now = clock.instant();
        if (!due.isAfter(now) && routine.schedule(cluster.spec()).isPresent()) {
            routine.onDue(cluster);
        }
        arm(routine, cluster.id(), cluster.spec(), now);
    }

    private void arm(Routine routine, UUID clusterId, ClusterSpec spec, Instant now) {
        JobKey key = key(routine, clusterId);
        routine.schedule(spec)
                .ifPresentOrElse(schedule -> store(key, Firing.class, schedule.nextAfter(now)), () -> remove(key));
    }

    /** Has one replica run the firing at that time, and each minute after until the key is stored again or removed. */
    public void store(JobKey key, Class<? extends Job> firing, Instant due) {
        JobDetail job = JobBuilder.newJob(firing).withIdentity(key).build();
        Trigger trigger = TriggerBuilder.newTrigger()
                .withIdentity(key.getName(), key.getGroup())
                .startAt(Date.from(due))
                .withSchedule(SimpleScheduleBuilder.repeatMinutelyForever(RETRY_MINUTES)
                        .withMisfireHandlingInstructionIgnoreMisfires())
                .build();
        try {
            scheduler.scheduleJob(job, Set.of(trigger), true);
        } catch (SchedulerException e) {
            throw new IllegalStateException("The schedule of " + key.getGroup() + " could not be stored", e);
        }
    }

    public void remove(JobKey key) {
        try {
            scheduler.deleteJob(key);
        } catch (SchedulerException e) {
            throw new IllegalStateException("The schedule of " + key.getGroup() + " could not be removed", e);
        }
    }

    private static JobKey key(Routine routine, UUID clusterId) {
        return JobKey.jobKey(clusterId.toString(), routine.name());
    }
}
