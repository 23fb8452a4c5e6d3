package dev.airdock.server.runtimes;

import org.jspecify.annotations.Nullable;

/**
 * One runtime to install.
 *
 * @param sha512 what its archive must have; null for the pinned or published checksum
 * @param upload where its archive waits in the bucket; null if it is to be downloaded
 */
record Order(
        Distribution distribution,
        @Nullable String sha512,
        @Nullable Upload upload) {

    record Upload(String key, long length) {}
}
