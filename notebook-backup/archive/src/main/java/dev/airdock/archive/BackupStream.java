package dev.airdock.archive;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/** Reads a backup's zip as it arrives from the bucket, with no file and little memory. */
public final class BackupStream {
    /** For the table of contents, and for the entries' names. It is enough for 100,000 notes. */
    private static final int MOST_CONTENTS_BYTES = 48 << 20;

    private static final int HASH_AND_OVERHEAD_BYTES = 200;

    private BackupStream() {}

    /** The tail is the zip from {@link WrittenBackup#contentsAt} on. */
    public static List<SavedNote> notes(InputStream tail) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(tail))) {
            ZipEntry entry = zip.getNextEntry();
            if (entry == null || !entry.getName().equals(Contents.ENTRY)) {
                throw new ZipException("its " + Contents.ENTRY + " is missing");
            }
            return contents(zip).notes();
        }
    }

    /**
     * Checks the zip against its manifest, and each entry against the table of contents.
     *
     * @return what is wrong with it, if anything is
     * @throws IOException if it did not all arrive, which says nothing about the zip
     */
    public static Optional<String> findDamage(InputStream source, long bytes, String sha256) throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        InputStream hashed = new DigestInputStream(source, digest);
        // A read that timed out can be followed by one that works, so the count alone would not show it.
        AtomicReference<@Nullable IOException> ofSource = new AtomicReference<>();
        InputStream watched = new ProxyInputStream(hashed) {
            @Override
            protected void handleIOException(IOException failure) throws IOException {
                ofSource.set(failure);
                throw failure;
            }
        };
        BoundedInputStream counted = BoundedInputStream.builder()
                .setInputStream(watched)
                .setPropagateClose(false)
                .get();
        Optional<String> damage;
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(counted, 64 << 10))) {
            damage = findDamagedEntry(zip);
        } catch (IOException | IllegalArgumentException e) {
            IOException failure = ofSource.get();
            if (failure != null) {
                throw failure;
            }
            damage = Optional.of("it cannot be unzipped: " + e.getMessage());
        }
        long count = counted.getCount() + hashed.transferTo(OutputStream.nullOutputStream());
        if (count < bytes) {
            throw new IOException("The download was cut short after " + count + " of " + bytes + " bytes");
        }
        boolean matches = HexFormat.of().formatHex(digest.digest()).equals(sha256);
        return damage.or(() -> matches ? Optional.empty() : Optional.of("the zip does not match its checksum"));
    }

    private static Optional<String> findDamagedEntry(ZipInputStream zip) throws IOException {
        Map<String, String> found = new HashMap<>();
        long held = 0;
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            if (entry.getName().equals(Contents.ENTRY)) {
                return contents(zip).sha256().entrySet().stream()
                        .filter(listed -> !Objects.equals(listed.getValue(), found.get(listed.getKey())))
                        .findFirst()
                        .map(listed -> listed.getKey() + " is missing or does not match its checksum");
            }
            held += entry.getName().length() + HASH_AND_OVERHEAD_BYTES;
            if (held > MOST_CONTENTS_BYTES) {
                throw new ZipException("it has more entries than a backup can");
            }
            found.put(entry.getName(), DigestUtils.sha256Hex(zip));
        }
        return Optional.of("its " + Contents.ENTRY + " is missing");
    }

    private static Contents contents(InputStream entry) throws IOException {
        InputStream bounded = BoundedInputStream.builder()
                .setInputStream(entry)
                .setMaxCount(MOST_CONTENTS_BYTES)
                .get();
        try {
            return Json.MAPPER
                    .readerFor(Contents.class)
                    .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(bounded);
        } catch (JacksonException e) {
            throw new IOException("its " + Contents.ENTRY + " cannot be read", e);
        }
    }
}
