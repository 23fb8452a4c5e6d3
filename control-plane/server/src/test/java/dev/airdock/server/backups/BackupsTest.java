package dev.airdock.server.backups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.server.ServerTest;
import dev.airdock.store.BackupStore;
import dev.airdock.store.Manifest;
import dev.airdock.store.ObjectStore;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class BackupsTest extends ServerTest {
    private final String cluster = unique("gone");
    private final UUID clusterId = UUID.randomUUID();

    @Autowired
    ObjectStore objects;

    @Autowired
    BackupStore store;

    @Autowired
    Backups backups;

    @Test
    void theBucketAloneListsWholeBackupsAndNothingElse() {
        Manifest older = commit("20270101-020000-000-" + cluster, Manifest.FORMAT_VERSION);
        Manifest newer = commit("20270102-020000-000-" + cluster, Manifest.FORMAT_VERSION);
        commit("20270103-020000-000-" + cluster, Manifest.FORMAT_VERSION + 1);
        objects.put(BackupStore.archiveKey(clusterId, "unfinished"), new byte[3]);
        objects.put("backups/" + clusterId + "/damaged.json", "{\"id\":".getBytes(UTF_8));

        backups.index();

        assertThat(api("GET", "/backups?cluster=" + cluster, "").json().get("items"))
                .extracting(backup -> backup.get("id").asString())
                .containsExactly(newer.id(), older.id());
        assertThat(api("GET", "/backups/" + older.id() + "/archive", "").text()).isEqualTo("zip");
    }

    @Test
    void aDeletedBackupLeavesNothingToIndexAgain() {
        Manifest backup = commit("20270101-020000-000-" + cluster, Manifest.FORMAT_VERSION);
        backups.index();

        assertThat(api("DELETE", "/backups/" + backup.id(), "").status()).isEqualTo(204);

        assertThat(objects.keys("backups/" + clusterId)).isEmpty();
        assertThat(api("GET", "/backups/" + backup.id(), "").status()).isEqualTo(404);
    }

    private Manifest commit(String id, int format) {
        Manifest manifest = new Manifest(format, id, clusterId, cluster, Instant.EPOCH, 1, 3, "ab", List.of());
        objects.put(manifest.archiveKey(), "zip".getBytes(UTF_8));
        store.commit(manifest);
        return manifest;
    }
}
