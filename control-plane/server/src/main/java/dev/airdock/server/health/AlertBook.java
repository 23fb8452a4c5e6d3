package dev.airdock.server.health;

import static java.util.Objects.requireNonNullElse;

import dev.airdock.core.alerts.Course;
import dev.airdock.core.alerts.Reading;
import dev.airdock.core.alerts.Trouble;
import dev.airdock.server.clusters.Events;
import dev.airdock.server.health.AlertRows.Said;
import dev.airdock.server.health.AlertRows.Unresolved;
import dev.airdock.server.notices.Notice;
import dev.airdock.server.notices.Notices;
import dev.airdock.server.signals.Signals;
import dev.airdock.server.signals.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Opens and resolves alerts by what watchers see, each together with its event and its notice. A look that changes
 * nothing takes three statements.
 */
@Component
class AlertBook {
    /** What keeps coming back is left open until it has been well for long. */
    private static final int RELAPSES = 2;

    private static final int CALM_AFTER_RELAPSES = 30;

    private final AlertRows rows;
    private final Notices notices;
    private final Events events;
    private final Signals signals;
    private final TransactionTemplate transaction;

    AlertBook(AlertRows rows, Notices notices, Events events, Signals signals, TransactionTemplate transaction) {
        this.rows = rows;
        this.notices = notices;
        this.events = events;
        this.signals = signals;
        this.transaction = transaction;
    }

    /** For a watcher of stored outcomes, which do not waver. If its look throws, its alerts stay as they are. */
    void watch(String watcher, Supplier<Reading> look) {
        Instant now = rows.now();
        record(watcher, look.get(), Duration.ZERO, now);
    }

    /**
     * Drops a look that another replica has overtaken.
     *
     * @param calm how long a subject must be well for its alert to resolve
     * @param now when the look began, by the database's clock
     */
    void record(String watcher, Reading reading, Duration calm, Instant now) {
        transaction.executeWithoutResult(status -> {
            if (rows.takeTurn(watcher, now)) {
                new Entry(watcher, reading, calm, now).write();
            }
        });
    }

    private final class Entry {
        private final String watcher;
        private final Reading reading;
        private final Duration calm;
        private final Instant now;
        private boolean shows;

        Entry(String watcher, Reading reading, Duration calm, Instant now) {
            this.watcher = watcher;
            this.reading = reading;
            this.calm = calm;
            this.now = now;
        }

        void write() {
            Set<String> known = new HashSet<>();
            List<Long> passed = new ArrayList<>();
            for (Unresolved row : rows.unresolved(watcher, now)) {
                known.add(row.subject());
                Course next = row.course().after(reading, row.subject(), calmFor(row), now);
                if (!next.equals(Course.WELL)) {
                    carryOn(row, next);
                } else if (row.open()) {
                    resolve(row);
                } else {
                    passed.add(row.id());
                }
            }
            rows.forget(passed);
            reading.troubles().stream()
                    .filter(trouble -> !known.contains(trouble.subject()))
                    .sorted(Comparator.comparing(Trouble::kind))
                    .forEach(this::begin);
            rows.takeUnannounced(now).forEach(alert -> post(alert, Notice.Event.OPENED));
            if (shows) {
                signals.send(Topic.CLUSTER_CHANGED, Signals.ANY);
            }
        }

        private Duration calmFor(Unresolved row) {
            if (row.fate() != null) {
                return Duration.ZERO;
            }
            return row.relapses() >= RELAPSES ? calm.multipliedBy(CALM_AFTER_RELAPSES) : calm;
        }

        private void begin(Trouble trouble) {
            Course first = Course.WELL.after(reading, trouble.subject(), calm, now);
            advance(rows.describe(watcher, trouble), Course.WELL, first);
        }

        /** The words of something worse wait with its severity. */
        private void carryOn(Unresolved row, Course next) {
            Trouble trouble = reading.find(row.subject()).orElse(null);
            if (trouble != null
                    && next.risingSince() == null
                    && !(row.message().equals(trouble.message())
                            && row.kind().equals(trouble.kind().toString()))) {
                rows.describe(watcher, trouble);
                shows = true;
            }
            if (!next.equals(row.course())) {
                advance(row.id(), row.course(), next);
            }
        }

        private void advance(long id, Course before, Course next) {
            Said alert = rows.advance(id, next, now);
            if (next.open() && !before.open()) {
                event(alert, "alert-opened", alert.message());
            } else if (next.critical() && !before.critical()) {
                event(alert, "alert-worsened", alert.message());
            }
        }

        private void resolve(Unresolved row) {
            String resolution = row.fate() == null ? "Its cause has gone." : "The cluster is " + row.fate() + ".";
            Said alert = rows.resolve(row.id(), resolution, now);
            event(alert, "alert-resolved", resolution);
            post(alert, Notice.Event.RESOLVED);
        }

        private void event(Said alert, String kind, String text) {
            shows = true;
            if (alert.clusterId() != null) {
                String message = "Alert %d, %s: %s".formatted(alert.id(), alert.kind(), text);
                events.add(alert.clusterId(), requireNonNullElse(alert.node(), ""), kind, message);
            }
        }

        private void post(Said alert, Notice.Event event) {
            shows = true;
            notices.post(new Notice(
                    "alert-" + alert.id(),
                    event,
                    alert.severity(),
                    alert.kind(),
                    alert.cluster(),
                    alert.node(),
                    alert.message(),
                    alert.action(),
                    alert.page(),
                    now));
        }
    }
}
