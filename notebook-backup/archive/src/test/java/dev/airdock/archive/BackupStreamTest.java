package dev.airdock.archive;

import static dev.airdock.archive.Notebook.note;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupStreamTest {
    @TempDir
    Path home;

    private WrittenBackup written;
    private byte[] zip;

    @BeforeEach
    void backUp() throws Exception {
        Notebook notebook = Notebook.in(home);
        notebook.checkpoint("Отчёты/a_b_A.zpln", "text");
        notebook.put("cut_B.zpln", "{");
        written = BackupWriter.write(notebook.folders(), home.resolve("backup.zip"));
        zip = Files.readAllBytes(home.resolve("backup.zip"));
    }

    @Test
    void listsTheNotesFromTheZipsEndAlone() throws IOException {
        InputStream tail = new ByteArrayInputStream(zip, (int) written.contentsAt(), zip.length);

        assertThat(BackupStream.notes(tail))
                .containsExactly(
                        new SavedNote("B", "/cut", DigestUtils.sha256Hex("{"), null, 1, false),
                        new SavedNote(
                                "A",
                                "/Отчёты/a_b",
                                DigestUtils.sha256Hex(note("text")),
                                null,
                                note("text").length(),
                                true));
    }

    @Test
    void findsAChangeToAnyByte() throws IOException {
        assertThat(check(zip, zip)).isEmpty();
        for (int at = 0; at < zip.length; at++) {
            byte[] changed = zip.clone();
            changed[at] ^= (byte) 0x81;
            assertThat(check(changed, zip)).as("byte " + at).isPresent();
        }
    }

    @Test
    void findsANoteThatWasWrongBeforeTheZipWasHashed() throws IOException {
        ByteArrayOutputStream other = new ByteArrayOutputStream();
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip));
                ZipOutputStream out = new ZipOutputStream(other)) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(entry.getName().contains("cut") ? new byte[1] : in.readAllBytes());
            }
        }

        assertThat(check(other.toByteArray(), other.toByteArray()).orElseThrow())
                .contains("cut_B.zpln");
    }

    @Test
    void aDownloadThatBreaksOffIsNoDamage() {
        assertThatThrownBy(() -> check(Arrays.copyOf(zip, zip.length / 2), zip)).hasMessageContaining("cut short");
    }

    @Test
    void aDownloadThatStallsAndCarriesOnIsNoDamage() {
        InputStream stalling = new FilterInputStream(new ByteArrayInputStream(zip)) {
            private boolean stalled;

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                if (!stalled) {
                    stalled = true;
                    throw new SocketTimeoutException("Read timed out");
                }
                return super.read(buffer, offset, length);
            }
        };

        assertThatThrownBy(() -> BackupStream.findDamage(stalling, zip.length, DigestUtils.sha256Hex(zip)))
                .isInstanceOf(SocketTimeoutException.class);
    }

    private static Optional<String> check(byte[] arriving, byte[] stored) throws IOException {
        return BackupStream.findDamage(
                new ByteArrayInputStream(arriving), stored.length, DigestUtils.sha256Hex(stored));
    }
}
