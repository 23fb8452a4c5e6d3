package dev.airdock.server.runtimes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** A small archive that is laid out as one of Apache's. */
final class Archive {

    private final String folder;
    private final Map<TarArchiveEntry, byte[]> entries = new LinkedHashMap<>();

    private Archive(String folder) {
        this.folder = folder;
    }

    /** No two are alike. */
    static Archive zeppelin(String version) {
        return new Archive("zeppelin-" + version + "-bin-all/")
                .file(
                        "lib/zeppelin-server-" + version + ".jar",
                        UUID.randomUUID().toString())
                .file("zeppelin-web-" + version + ".war", "classic")
                .file("zeppelin-web-angular-" + version + ".war", "angular")
                .file("interpreter/zeppelin-interpreter-shaded-" + version + ".jar", "api")
                .file("interpreter/spark/scala-2.12/spark-scala.jar", "scala")
                .file("notebook/Tutorial_2A94M5J1Z.zpln", "{}");
    }

    static Archive spark() {
        return new Archive("spark-3.5.7/")
                .file("python/pyspark/__init__.py", UUID.randomUUID().toString())
                .file("python/lib/py4j-0.10.9.7-src.zip", "py4j")
                .file("core/pom.xml", "<project/>");
    }

    Archive file(String path, String text) {
        return entry(new TarArchiveEntry(folder + path), text);
    }

    Archive link(String path, byte type, String target) {
        TarArchiveEntry link = new TarArchiveEntry(folder + path, type);
        link.setLinkName(target);
        return entry(link, "");
    }

    Archive entry(TarArchiveEntry entry, String text) {
        entries.put(entry, text.getBytes(UTF_8));
        return this;
    }

    Archive without(String part) {
        entries.keySet().removeIf(entry -> entry.getName().contains(part));
        return this;
    }

    byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            for (Map.Entry<TarArchiveEntry, byte[]> entry : entries.entrySet()) {
                entry.getKey().setSize(entry.getValue().length);
                tar.putArchiveEntry(entry.getKey());
                tar.write(entry.getValue());
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    /** A runtime's text by path. */
    static Map<String, String> read(InputStream runtime) throws IOException {
        Map<String, String> files = new HashMap<>();
        try (var tar = new TarArchiveInputStream(runtime)) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                files.put(entry.getName(), new String(tar.readAllBytes(), UTF_8));
            }
        }
        return files;
    }
}
