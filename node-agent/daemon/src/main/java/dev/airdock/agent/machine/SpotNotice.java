package dev.airdock.agent.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** EC2's two-minute notice to a spot instance, as the instance metadata service gives it under IMDSv2. */
public final class SpotNotice {
    public static final Duration POLL_INTERVAL = Duration.ofSeconds(5);

    private static final int TIMEOUT_MILLIS = 2000;

    private final URI endpoint;

    private SpotNotice(URI endpoint) {
        this.endpoint = endpoint;
    }

    /** Follows the AWS SDKs' variables, so it is empty where they turn the metadata service off. */
    public static Optional<SpotNotice> from(Map<String, String> environment) {
        if (Boolean.parseBoolean(environment.get("AWS_EC2_METADATA_DISABLED"))) {
            return Optional.empty();
        }
        String endpoint = environment.getOrDefault("AWS_EC2_METADATA_SERVICE_ENDPOINT", "http://169.254.169.254");
        return Optional.of(new SpotNotice(URI.create(endpoint.replaceFirst("/*$", "/"))));
    }

    /** Each look takes a token of its own, so none is ever stale. */
    public boolean isGiven() throws IOException {
        String token = call("PUT", "latest/api/token", "X-aws-ec2-metadata-token-ttl-seconds", "60")
                .orElseThrow(() -> new IOException("The metadata service gives no tokens"));
        return call("GET", "latest/meta-data/spot/instance-action", "X-aws-ec2-metadata-token", token)
                .isPresent();
    }

    /** Empty for status 404. Any other refusal, such as throttling, is no answer. */
    private Optional<String> call(String method, String path, String header, String value) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) endpoint.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
        try {
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setRequestMethod(method);
            connection.setRequestProperty(header, value);
            return connection.getResponseCode() == HttpURLConnection.HTTP_NOT_FOUND
                    ? Optional.empty()
                    : Optional.of(new String(connection.getInputStream().readAllBytes(), UTF_8));
        } finally {
            connection.disconnect();
        }
    }
}
