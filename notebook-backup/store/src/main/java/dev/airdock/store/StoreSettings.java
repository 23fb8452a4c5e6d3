package dev.airdock.store;

import java.net.URI;

/**
 * Where the bucket is, and how to sign for it.
 *
 * @param endpoint an S3 server, addressed by path
 */
public record StoreSettings(URI endpoint, String region, String bucket, String accessKey, String secretKey) {
    @Override
    public String toString() {
        return endpoint + "/" + bucket;
    }
}
