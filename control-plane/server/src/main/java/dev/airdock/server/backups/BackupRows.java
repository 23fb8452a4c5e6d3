package dev.airdock.server.backups;

import java.util.List;
import java.util.Set;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface BackupRows extends JpaRepository<BackupRow, String> {
    List<BackupRow> findByIdLessThanOrderByIdDesc(String before, Limit limit);

    List<BackupRow> findByClusterNameAndIdLessThanOrderByIdDesc(String cluster, String before, Limit limit);

    @Query("select id from BackupRow")
    Set<String> findIds();
}
