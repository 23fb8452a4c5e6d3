package dev.airdock.server.notes;

import static java.util.Objects.requireNonNull;

import dev.airdock.api.Role;
import dev.airdock.core.clusters.Standing;
import dev.airdock.core.notes.Attempt;
import dev.airdock.core.notes.NoteRunPlanner;
import dev.airdock.core.notes.Paragraph;
import dev.airdock.core.notes.Turn;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.server.access.Actor;
import dev.airdock.server.agents.Storable;
import dev.airdock.server.clusters.Clusters;
import dev.airdock.server.http.Refusal;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.operations.OperationKind;
import dev.airdock.server.operations.Operations;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The operation that runs paragraphs, as the user who asked. Zeppelin's reply to each wakes it; without one, it looks. */
@Component
public class NoteRun implements OperationKind<NoteRun.Observed, Paragraph> {
    static final String KIND = "run";

    /**
     * What is to run, and as whom.
     *
     * @param personalised whether each user has results of their own, which only the whole note shows
     * @param parameters the values of its forms for this run alone; null unless it is a job's
     */
    public record Request(
            String noteId,
            List<Turn> turns,
            String user,
            Role role,
            boolean personalised,
            @Nullable Map<String, String> parameters) {}

    /** The run, or why there can be none. */
    public record Observed(NoteRunPlanner.@Nullable Snapshot run, String obstacle) {}

    private static final Logger LOG = LoggerFactory.getLogger(NoteRun.class);

    private final Clusters clusters;
    private final Zeppelins zeppelins;
    private final AttemptRows attempts;
    private final Operations operations;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    NoteRun(
            Clusters clusters,
            Zeppelins zeppelins,
            AttemptRows attempts,
            Operations operations,
            ApplicationEventPublisher events,
            Clock clock) {
        this.events = events;
        this.clusters = clusters;
        this.zeppelins = zeppelins;
        this.attempts = attempts;
        this.operations = operations;
        this.clock = clock;
    }

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public Role role() {
        return Role.ANALYST;
    }

    /** Its steps and its error quote the note. */
    @Override
    public boolean isPersonal() {
        return true;
    }

    @Override
    public Observed observe(Operation operation) {
        Request request = operation.request(Request.class);
        Optional<ZeppelinNote> note = note(operation, requester(operation));
        if (note.isEmpty()) {
            return new Observed(null, "The cluster was stopped or deleted during the run.");
        }
        // Read before the paragraph, or an answer that came in between would be taken for that of the older status.
        Attempt last = lastAttempt(operation).orElse(null);
        Function<String, Optional<JsonNode>> read = id -> read(note.get(), request, id);
        try {
            return new Observed(
                    NoteRunPlanner.observe(request.turns(), last, read.andThen(json -> json.map(NoteJson::state))), "");
        } catch (Refusal refusal) {
            if (refusal.status().is5xxServerError()) {
                throw refusal;
            }
            return new Observed(null, requireNonNull(refusal.getMessage()));
        }
    }

    @Override
    public Decision<Paragraph> next(Observed observed, Instant now) {
        return observed.run() == null
                ? new Decision<>(new Next.Failed<>(observed.obstacle()), List.of())
                : NoteRunPlanner.next(observed.run(), now);
    }

    @Override
    public void perform(Paragraph paragraph, Operation operation, Lease lease) {
        send(paragraph, operation, lease, () -> {});
    }

    /** Does nothing if the paragraph has been sent. Those writes are stored with the record that it is. */
    public void send(Paragraph paragraph, Operation operation, Lease lease, Runnable writes) {
        if (lastAttempt(operation).map(Attempt::paragraphId).equals(Optional.of(paragraph.id()))) {
            return;
        }
        note(operation, requester(operation)).ifPresent(note -> {
            lease.write(() -> {
                attempts.save(AttemptRow.of(operation.id(), paragraph, clock.instant()));
                writes.run();
            });
            var unused = note.paragraph(paragraph.id())
                    .run(operation.request(Request.class).parameters())
                    .thenAccept(refusal -> {
                        attempts.recordAnswer(
                                operation.id(),
                                paragraph.id(),
                                refusal.map(Storable::text).orElse(null));
                        operations.wake(operation.clusterId());
                    })
                    .exceptionally(lost -> {
                        LOG.info("Operation {} lost Zeppelin's reply: {}", operation.id(), lost.toString());
                        return null;
                    });
        });
    }

    /** Asks for no permission, since what a user has started must stop even if they have lost the note since. */
    @Override
    public void abandon(Operation operation) {
        lastAttempt(operation)
                .filter(attempt -> !attempt.answered())
                .ifPresent(attempt -> events.publishEvent(new RunAbandoned(
                        requester(operation),
                        operation.clusterId(),
                        operation.clusterName(),
                        operation.request(Request.class).noteId(),
                        attempt.paragraphId())));
    }

    /** One of the run's paragraphs in Zeppelin's JSON, as its requester sees it now. */
    public Optional<JsonNode> read(Operation operation, String paragraphId) {
        return note(operation, requester(operation))
                .flatMap(note -> read(note, operation.request(Request.class), paragraphId));
    }

    private static Optional<JsonNode> read(ZeppelinNote note, Request request, String paragraphId) {
        return request.personalised()
                ? note.find().flatMap(whole -> NoteJson.find(whole, paragraphId))
                : note.paragraph(paragraphId).find();
    }

    private Optional<Attempt> lastAttempt(Operation operation) {
        return attempts.findById(operation.id()).map(AttemptRow::toAttempt);
    }

    private Optional<ZeppelinNote> note(Operation operation, Actor actor) {
        return clusters.find(operation.clusterId())
                .filter(cluster -> cluster.standing().phase() == Standing.Phase.RUNNING)
                .map(cluster -> zeppelins
                        .as(actor, cluster)
                        .note(operation.request(Request.class).noteId()));
    }

    private static Actor requester(Operation operation) {
        Request request = operation.request(Request.class);
        return new Actor(request.user(), request.role());
    }
}
