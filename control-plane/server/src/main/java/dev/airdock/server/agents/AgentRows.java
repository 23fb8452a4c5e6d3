package dev.airdock.server.agents;

import jakarta.persistence.LockModeType;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

interface AgentRows extends JpaRepository<AgentRow, UUID> {
    /** In the order of their ids, as everyone must who takes several. */
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    List<AgentRow> findLockedByNodeIdInOrderByNodeId(Collection<UUID> nodeIds);

    List<AgentRow> findByNodeIdIn(Collection<UUID> nodeIds);
}
