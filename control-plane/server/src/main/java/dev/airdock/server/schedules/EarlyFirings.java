package dev.airdock.server.schedules;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Clock;
import java.time.Duration;
import org.apache.commons.lang3.ObjectUtils;
import org.quartz.JobExecutionContext;
import org.quartz.listeners.JobListenerSupport;
import org.springframework.boot.quartz.autoconfigure.SchedulerFactoryBeanCustomizer;
import org.springframework.scheduling.quartz.SchedulerFactoryBean;
import org.springframework.stereotype.Component;

/**
 * Holds back a firing that comes before its time. Quartz goes by the machine's clock, which may be ahead. A firing that
 * is still early only sets its trigger again, and without this pause would do so in a tight loop.
 */
@Component
class EarlyFirings extends JobListenerSupport implements SchedulerFactoryBeanCustomizer {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private final Clock clock;

    EarlyFirings(Clock clock) {
        this.clock = clock;
    }

    @Override
    public void customize(SchedulerFactoryBean scheduler) {
        scheduler.setGlobalJobListeners(this);
    }

    @Override
    public String getName() {
        return "early firings";
    }

    @Override
    public void jobToBeExecuted(JobExecutionContext context) {
        Duration left =
                Duration.between(clock.instant(), context.getScheduledFireTime().toInstant());
        Uninterruptibles.sleepUninterruptibly(ObjectUtils.min(left, LONGEST_PAUSE));
    }
}
