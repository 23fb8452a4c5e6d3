package dev.airdock.store;

import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3Configuration;
import software.amazon.awssdk.services.s3.model.BucketAlreadyOwnedByYouException;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/** The installation's one bucket. */
public final class ObjectStore implements AutoCloseable {
    /** URLs are minted on use, and S3 checks the expiry only as a transfer begins. */
    private static final Duration URL_LIFE = Duration.ofMinutes(15);

    private final String bucket;
    private final S3Client s3;
    private final S3Presigner presigner;

    public ObjectStore(StoreSettings settings) {
        AwsCredentialsProvider credentials = settings.accessKey() == null
                ? DefaultCredentialsProvider.builder().build()
                : StaticCredentialsProvider.create(
                        AwsBasicCredentials.create(settings.accessKey(), settings.secretKey()));
        Region region = settings.region() == null
                ? new DefaultAwsRegionProviderChain().getRegion()
                : Region.of(settings.region());
        var addressing = S3Configuration.builder()
                .pathStyleAccessEnabled(settings.endpoint() != null)
                .build();
        this.bucket = settings.bucket();
        this.s3 = S3Client.builder()
                .endpointOverride(settings.endpoint())
                .region(region)
                .credentialsProvider(credentials)
                .serviceConfiguration(addressing)
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                // Many S3 servers refuse the SDK's own checksums, and each object's SHA-256 is checked by its reader.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .build();
        this.presigner = S3Presigner.builder()
                .endpointOverride(settings.endpoint())
                .region(region)
                .credentialsProvider(credentials)
                .serviceConfiguration(addressing)
                .build();
    }

    /** Lists rather than asks for the head, since only a reply with a body says what is wrong. */
    public void requireBucket() {
        s3.listObjectsV2(request -> request.bucket(bucket).maxKeys(1));
    }

    /** For the embedded S3 only. */
    public void createBucketIfAbsent() {
        try {
            s3.headBucket(request -> request.bucket(bucket));
        } catch (NoSuchBucketException absent) {
            try {
                s3.createBucket(request -> request.bucket(bucket));
            } catch (BucketAlreadyOwnedByYouException anotherReplicaWasFirst) {
                s3.headBucket(request -> request.bucket(bucket));
            }
        }
    }

    public boolean exists(String key) {
        try {
            s3.headObject(request -> request.bucket(bucket).key(key));
            return true;
        } catch (NoSuchKeyException absent) {
            return false;
        }
    }

    public void put(String key, Path file) {
        s3.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromFile(file));
    }

    public void put(String key, byte[] bytes) {
        s3.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromBytes(bytes));
    }

    /** The object's bytes as they arrive, or nothing if there is no such object. */
    public Optional<InputStream> open(String key) {
        try {
            return Optional.of(s3.getObject(request -> request.bucket(bucket).key(key)));
        } catch (NoSuchKeyException absent) {
            return Optional.empty();
        }
    }

    public void delete(String key) {
        s3.deleteObject(request -> request.bucket(bucket).key(key));
    }

    /** Every key under the prefix, fetched a page at a time. */
    public Stream<String> keys(String prefix) {
        return s3.listObjectsV2Paginator(request -> request.bucket(bucket).prefix(prefix)).contents().stream()
                .map(S3Object::key);
    }

    public String urlToGet(String key) {
        return presigner
                .presignGetObject(signing -> signing.signatureDuration(URL_LIFE)
                        .getObjectRequest(request -> request.bucket(bucket).key(key)))
                .url()
                .toString();
    }

    public String urlToPut(String key) {
        return presigner
                .presignPutObject(signing -> signing.signatureDuration(URL_LIFE)
                        .putObjectRequest(request -> request.bucket(bucket).key(key)))
                .url()
                .toString();
    }

    @Override
    public void close() {
        presigner.close();
        s3.close();
    }
}
