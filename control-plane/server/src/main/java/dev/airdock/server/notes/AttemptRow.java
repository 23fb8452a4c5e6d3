package dev.airdock.server.notes;

import dev.airdock.core.notes.Attempt;
import dev.airdock.core.notes.Paragraph;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "note_run")
class AttemptRow {
    @Id
    UUID operationId;

    String paragraphId;
    String finishedBefore;
    Instant sentAt;
    boolean answered;

    @Nullable
    String refusal;

    static AttemptRow of(UUID operationId, Paragraph paragraph, Instant now) {
        AttemptRow row = new AttemptRow();
        row.operationId = operationId;
        row.paragraphId = paragraph.id();
        row.finishedBefore = paragraph.finishedAt();
        row.sentAt = now;
        return row;
    }

    Attempt toAttempt() {
        return new Attempt(paragraphId, finishedBefore, sentAt, answered, refusal);
    }
}
