package dev.airdock.api;

import org.jspecify.annotations.Nullable;

/**
 * What to bring from Apache.
 *
 * @param name zeppelin or pyspark; null for both
 * @param sha512 what the named runtime's archive must have, in place of the pinned or published checksum
 */
public record InstallRequest(
        @Nullable String name, @Nullable String sha512) {}
