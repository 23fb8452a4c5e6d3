package dev.airdock.server.runtimes;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.airdock.core.operations.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/**
 * An archive on its way to the control plane.
 *
 * @param length negative where the sender did not say
 */
record Transfer(String source, long length, InputStream content) {

    static final long MOST_BYTES = 2L << 30;
    static final String TOO_LARGE = "The archive is over the limit of 2 GiB. Is it the right file?";

    /** Writes it to a file, telling how many bytes have come so far, and returns its SHA-512. */
    String save(Path file, LongConsumer arrived) throws IOException {
        Hasher sha512 = Hashing.sha512().newHasher();
        byte[] buffer = new byte[64 << 10];
        long total = 0;
        try (content;
                OutputStream out = Files.newOutputStream(file)) {
            requireWithinLimit(length);
            for (int count = read(buffer, total); count >= 0; count = read(buffer, total)) {
                total += count;
                requireWithinLimit(total);
                sha512.putBytes(buffer, 0, count);
                out.write(buffer, 0, count);
                arrived.accept(total);
            }
        }
        if (total < length) {
            throw new IOException(brokeOff(total));
        }
        return sha512.hash().toString();
    }

    private static void requireWithinLimit(long bytes) {
        if (bytes > MOST_BYTES) {
            throw new RefusedException(TOO_LARGE);
        }
    }

    private int read(byte[] buffer, long total) throws IOException {
        try {
            return content.read(buffer);
        } catch (IOException e) {
            throw new IOException(brokeOff(total), e);
        }
    }

    private String brokeOff(long total) {
        return "The transfer from %s broke off after %d%s bytes. Nothing was installed; try again."
                .formatted(source, total, length < 0 ? "" : " of " + length);
    }
}
