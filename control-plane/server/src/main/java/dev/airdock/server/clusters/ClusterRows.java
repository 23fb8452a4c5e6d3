package dev.airdock.server.clusters;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.jpa.repository.Query;

interface ClusterRows extends JpaRepository<ClusterRow, UUID> {
    record Named(UUID id, String name) {}

    Optional<ClusterRow> findByName(String name);

    List<ClusterRow> findByIdIn(Collection<UUID> ids);

    List<ClusterRow> findByNameIn(Collection<String> names);

    @Query("""
            select id from ClusterRow
            where name > :after and locate(:search, name) > 0 and (:limited = false or name in :names) order by name""")
    List<UUID> findAfter(String after, String search, boolean limited, List<String> names, Limit limit);

    @Query("select id from ClusterRow where id in :ids")
    Set<UUID> findIds(Collection<UUID> ids);

    @Query("select id, name from ClusterRow")
    List<Named> findAllNames();

    @Query("select name from ClusterRow where id in :ids")
    List<String> findNames(Collection<UUID> ids);

    /** Holds a name until the transaction ends, whether or not a cluster has it yet. */
    @NativeQuery("select 1 from pg_advisory_xact_lock(hashtextextended(:name, 0))")
    int lockName(String name);
}
