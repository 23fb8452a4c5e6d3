package dev.airdock.server.backups;

import dev.airdock.api.BackupView;
import dev.airdock.store.Manifest;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

@Entity
@Table(name = "backup")
class BackupRow {
    @Id
    String id;

    String clusterName;

    @JdbcTypeCode(SqlTypes.JSON)
    Manifest manifest;

    static BackupRow of(Manifest manifest) {
        BackupRow row = new BackupRow();
        row.id = manifest.id();
        row.clusterName = manifest.cluster();
        row.manifest = manifest;
        return row;
    }

    BackupView toView() {
        return new BackupView(
                id,
                clusterName,
                manifest.clusterId(),
                manifest.createdAt(),
                manifest.noteCount(),
                manifest.bytes(),
                manifest.unreadable());
    }
}
