package dev.airdock.server.clusters;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.NativeQuery;

interface ClusterRows extends JpaRepository<ClusterRow, UUID> {
    Optional<ClusterRow> findByName(String name);

    List<ClusterRow> findByNameGreaterThanOrderByName(String after, Limit limit);

    /** Holds a name until the transaction ends, whether or not a cluster has it yet. */
    @NativeQuery("select 1 from pg_advisory_xact_lock(hashtextextended(:name, 0))")
    int lockName(String name);
}
