package dev.airdock.server.agents;

import dev.airdock.protocol.ToAgent;
import dev.airdock.server.signals.Batcher;
import dev.airdock.server.signals.Daemons;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.springframework.stereotype.Component;

/** Where the sockets' database work waits, off the event loop. What every connection begins with is done in batches. */
@Component
final class Desks {
    final Reception reception;
    final Outbox outbox;
    final Heartbeats heartbeats;
    final Executor workers = Executors.newFixedThreadPool(4, Daemons.named("agents"));
    final Batcher<Credentials, Optional<Reception.Admitted>> admissions;
    final Batcher<Reception.Reported, ?> reports;
    final Batcher<Reception.Released, ?> releases;
    final Batcher<Peer, ?> departures;
    final Batcher<Outbox.Addressee, List<ToAgent>> mail;

    Desks(Reception reception, Outbox outbox, Heartbeats heartbeats, Replicas replicas) {
        this.reception = reception;
        this.outbox = outbox;
        this.heartbeats = heartbeats;
        this.admissions = new Batcher<>("admissions", callers -> {
            List<Optional<Reception.Admitted>> answers = reception.admit(callers);
            replicas.arrived(answers.stream().filter(Optional::isPresent).count());
            return answers;
        });
        this.reports = Batcher.of("reports", reception::report);
        this.releases = Batcher.of("releases", reception::release);
        this.departures = Batcher.of("departures", reception::leave);
        this.mail = new Batcher<>("mail", outbox::mail);
    }
}
