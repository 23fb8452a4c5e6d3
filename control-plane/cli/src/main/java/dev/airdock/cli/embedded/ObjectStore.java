package dev.airdock.cli.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.cli.session.Home;
import dev.airdock.processes.PrivateFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Properties;

/** S3Proxy over a folder: on loopback only, and for signed requests only. */
final class ObjectStore extends Daemon {
    static final String BUCKET = "airdock";
    static final String REGION = "us-east-1";
    static final String ACCESS_KEY = "airdock";

    /** Left alone, S3Proxy logs every buffer and every signature. */
    private static final String LOGGING = """
            <configuration>
              <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
                <encoder><pattern>%d{ISO8601} %level %logger{0}: %msg%n</pattern></encoder>
              </appender>
              <root level="WARN"><appender-ref ref="console"/></root>
            </configuration>
            """;

    private final Path libraries;
    private final Path folder;

    ObjectStore(Home home, Path dist) {
        super("The S3 server", home.root().resolve("s3"), home.logs().resolve("s3.log"));
        libraries = dist.resolve("lib/s3");
        folder = home.root().resolve("s3");
    }

    /** Objects are plain files here, under their keys. */
    Path bucketFolder() {
        return folder.resolve("data").resolve(BUCKET);
    }

    @Override
    ProcessBuilder prepare(Settings settings) throws IOException {
        Properties properties = new Properties();
        properties.setProperty("s3proxy.endpoint", Ports.url(settings.ports().storage()));
        properties.setProperty("s3proxy.authorization", "aws-v4");
        properties.setProperty("s3proxy.identity", ACCESS_KEY);
        properties.setProperty("s3proxy.credential", settings.storageKey().reveal());
        properties.setProperty("jclouds.provider", "filesystem");
        properties.setProperty(
                "jclouds.filesystem.basedir",
                Home.privateFolder(folder.resolve("data")).toString());
        // This overload escapes all but ASCII, so the file reads the same in any encoding.
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        properties.store(text, null);
        PrivateFile.write(folder.resolve("s3proxy.properties"), text.toString(UTF_8));
        PrivateFile.write(folder.resolve("logback.xml"), LOGGING);
        return java(
                folder,
                libraries,
                "-Xms16m",
                "-Xmx192m",
                "-Dlogback.configurationFile=logback.xml",
                "org.gaul.s3proxy.Main",
                "--properties",
                "s3proxy.properties");
    }

    @Override
    boolean isReady(Settings settings) {
        return Ports.answers(settings.ports().storage(), "/", 403);
    }
}
