package dev.airdock.server.noteruns;

import dev.airdock.api.Role;
import dev.airdock.core.notes.NoteRunPlanner;
import dev.airdock.core.notes.Paragraph;
import dev.airdock.core.notes.Turn;
import dev.airdock.core.operations.Decision;
import dev.airdock.core.operations.Next;
import dev.airdock.core.operations.RefusedException;
import dev.airdock.server.drivers.RunLogs;
import dev.airdock.server.notes.NoteJson;
import dev.airdock.server.notes.NoteRun;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.operations.OperationKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * A {@link NoteRun} that logs each paragraph and keeps its results. It does so before it goes on, while the lane is its
 * own, so what it keeps is never another run's.
 */
@Component
class AttemptOperation implements OperationKind<AttemptOperation.Observed, AttemptOperation.Step> {
    static final String KIND = "run-paragraphs";

    /** @param kept the last paragraph that has been */
    record Observed(NoteRun.Observed note, @Nullable String kept) {}

    sealed interface Step {}

    record Send(Paragraph paragraph) implements Step {}

    record Keep(String paragraphId) implements Step {}

    private final NoteRun run;
    private final NoteAttemptRows rows;
    private final RunLogs logs;

    AttemptOperation(NoteRun run, NoteAttemptRows rows, RunLogs logs) {
        this.run = run;
        this.rows = rows;
        this.logs = logs;
    }

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public Role role() {
        return run.role();
    }

    @Override
    public boolean isPersonal() {
        return run.isPersonal();
    }

    @Override
    public boolean isListedApart() {
        return true;
    }

    @Override
    public Observed observe(Operation operation) {
        return new Observed(
                run.observe(operation),
                rows.ofOperation(operation.id())
                        .map(NoteAttemptRows.Row::keptParagraph)
                        .orElse(null));
    }

    @Override
    public Decision<Step> next(Observed observed, Instant now) {
        Decision<Paragraph> decision = run.next(observed.note(), now);
        Optional<Step> keep = Optional.ofNullable(observed.note().run())
                .flatMap(NoteRunPlanner::ended)
                .filter(id -> !id.equals(observed.kept()))
                .map(Keep::new);
        return new Decision<>(
                keep.map(Next::step).orElseGet(() -> decision.next().map(Send::new)), decision.progress());
    }

    @Override
    public void perform(Step step, Operation operation, Lease lease) {
        NoteAttemptRows.Row row =
                rows.ofOperation(operation.id()).orElseThrow(() -> new RefusedException("Its run has been deleted."));
        if (step instanceof Send send) {
            Turn turn = turn(operation, send.paragraph().id());
            run.send(
                    send.paragraph(),
                    operation,
                    lease,
                    () -> logs.append(row.clusterId(), row.runId(), List.of(ParagraphLog.begun(turn))));
        } else if (step instanceof Keep keep && !keep.paragraphId().equals(row.keptParagraph())) {
            Turn turn = turn(operation, keep.paragraphId());
            run.read(operation, keep.paragraphId()).ifPresent(json -> lease.write(() -> keep(row, turn, json)));
        }
    }

    private void keep(NoteAttemptRows.Row row, Turn turn, JsonNode paragraph) {
        logs.append(row.clusterId(), row.runId(), ParagraphLog.ended(turn, NoteJson.paragraph(paragraph)));
        rows.keep(
                row,
                turn,
                NoteJson.withoutCode(paragraph).orElse(null),
                paragraph
                        .at("/runtimeInfos/applicationId/values/0/applicationId")
                        .stringValueOpt()
                        .filter(id -> id.matches("[\\w-]{1,100}"))
                        .orElse(null));
    }

    @Override
    public void abandon(Operation operation) {
        run.abandon(operation);
    }

    private static Turn turn(Operation operation, String paragraphId) {
        return operation.request(NoteRun.Request.class).turns().stream()
                .filter(turn -> turn.paragraphId().equals(paragraphId))
                .findFirst()
                .orElseThrow();
    }
}
