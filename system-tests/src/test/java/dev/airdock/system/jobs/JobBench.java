package dev.airdock.system.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Api;
import dev.airdock.system.Installation;
import dev.airdock.system.OnePerJvm;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import tools.jackson.databind.json.JsonMapper;

/**
 * One installation with PySpark and a running cluster of every engine, which the tests of jobs, libraries and data
 * share. A test that is extended with {@link Shared} takes it as a parameter, and leaves the cluster running.
 */
public final class JobBench implements AutoCloseable {
    public static final String CLUSTER = "work";

    /** The cluster's route. */
    public static final String PATH = "/clusters/" + CLUSTER;

    public static final String SPEC = """
            {"name": "work", "provider": "local", "nodeGroups": [
              {"name": "main", "instanceType": "local.medium", "count": 1, "services": ["cassandra", "spark"]},
              {"name": "notes", "instanceType": "local.medium", "count": 1, "services": ["spark", "zeppelin"]}]}""";

    public final Installation airdock = new Installation();

    /** As an admin. */
    public final Api api;

    private JobBench() throws IOException {
        this(SPEC);
    }

    /** With a cluster of that spec, for a test that may not share one. */
    public JobBench(String spec) throws IOException {
        airdock.up();
        api = airdock.api();
        airdock.installPySpark();
        api.succeeded(api.call("PUT", PATH, spec));
    }

    /** A jar of one class in the default package, compiled against the cluster's Spark, with no manifest. */
    public byte[] jar(String className, String source) throws IOException {
        Path core = airdock.files(file -> file.getFileName().toString().startsWith("spark-core_"))
                .get(0);
        return JavaSource.jar(className, source, core.getParent());
    }

    /** Returns the file's URI. */
    public String upload(String name, byte[] content) {
        HttpResponse<byte[]> reply =
                api.send("PUT", "/files/" + URLEncoder.encode(name, UTF_8).replace("+", "%20"), content);
        assertThat(reply.statusCode()).as(() -> new String(reply.body(), UTF_8)).isBetween(200, 299);
        return JsonMapper.shared().readTree(reply.body()).get("uri").asString();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        airdock.close();
    }

    public static final class Shared extends OnePerJvm {
        Shared() {
            super(JobBench.class);
        }
    }
}
