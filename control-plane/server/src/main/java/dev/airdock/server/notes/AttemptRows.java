package dev.airdock.server.notes;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface AttemptRows extends JpaRepository<AttemptRow, UUID> {
    /** Needs no lease: it is a fact about one paragraph, and is dropped if the run has moved on. */
    @Modifying
    @Transactional
    @Query("""
            update AttemptRow set answered = true, refusal = :refusal
            where operationId = :operationId and paragraphId = :paragraphId""")
    void recordAnswer(UUID operationId, String paragraphId, @Nullable String refusal);
}
