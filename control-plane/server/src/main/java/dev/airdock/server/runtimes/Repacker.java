package dev.airdock.server.runtimes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.airdock.core.operations.RefusedException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Turns an archive of Apache's into a runtime, from stream to stream, so nothing is unpacked on the control plane. The
 * runtime holds only plain files with plain names, and the same archive always gives the same bytes.
 */
final class Repacker {

    private static final long MOST_BYTES = 4L << 30;
    private static final int MOST_ENTRIES = 200_000;
    private static final int MOST_TEMPLATE_BYTES = 1 << 20;
    private static final int BUFFER_BYTES = 64 << 10;
    private static final Pattern ESCAPE = Pattern.compile("^/|(^|/)\\.\\.(/|$)");

    /** Zeppelin copies these defaults, such as local[*] and 1 GB, into the user's settings, which win over the cluster's. */
    private static final Pattern TEMPLATE = Pattern.compile("interpreter/(spark|python)/interpreter-setting\\.json");

    private final Distribution distribution;
    private final TarArchiveOutputStream runtime;
    private final Set<Distribution.Part> found = new HashSet<>();

    private Repacker(Distribution distribution, TarArchiveOutputStream runtime) {
        this.distribution = distribution;
        this.runtime = runtime;
        runtime.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    }

    /** Returns the release's version. */
    static String repack(Distribution distribution, InputStream archive, OutputStream runtime) throws IOException {
        try (var in = new TarArchiveInputStream(new GZIPInputStream(archive, BUFFER_BYTES), UTF_8.name());
                var out = new TarArchiveOutputStream(new BufferedOutputStream(runtime, BUFFER_BYTES), UTF_8.name())) {
            return new Repacker(distribution, out).copy(in);
        }
    }

    private String copy(TarArchiveInputStream archive) throws IOException {
        String version = null;
        long bytes = 0;
        int entries = 0;
        for (TarArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
            bytes += Math.min(entry.getRealSize(), MOST_BYTES + 1);
            if (bytes > MOST_BYTES || ++entries > MOST_ENTRIES) {
                throw wrong("it unpacks to more than 4 GiB or " + MOST_ENTRIES + " entries");
            }
            if (ESCAPE.matcher(entry.getName()).find()) {
                throw wrong("its entry " + entry.getName() + " leads outside its folder");
            }
            String[] folderAndPath = entry.getName().replaceFirst("^\\./", "").split("/", 2);
            if (folderAndPath.length == 2 && isPlainFile(entry)) {
                version = version(folderAndPath[0]);
                take(folderAndPath[1], entry, archive);
            }
        }
        for (Distribution.Part part : distribution.parts) {
            if (part.neededAs() != null && !found.contains(part)) {
                throw wrong("it lacks " + part.neededAs());
            }
        }
        for (Map.Entry<String, String> addition : new TreeMap<>(distribution.additions).entrySet()) {
            write(addition.getKey(), addition.getValue().getBytes(UTF_8));
        }
        return requireNonNull(version);
    }

    /** The library's own test takes links and devices for files. */
    private static boolean isPlainFile(TarArchiveEntry entry) {
        return !entry.isDirectory()
                && (entry.getLinkFlag() == TarArchiveEntry.LF_NORMAL
                        || entry.getLinkFlag() == TarArchiveEntry.LF_OLDNORM);
    }

    private String version(String folder) {
        Matcher release = distribution.folder.matcher(folder);
        if (!release.matches()) {
            throw wrong("it holds the folder " + folder);
        }
        return release.group(1);
    }

    private void take(String path, TarArchiveEntry entry, InputStream content) throws IOException {
        for (Distribution.Part part : distribution.parts) {
            Matcher source = part.source().matcher(path);
            if (source.matches()) {
                found.add(part);
                if (TEMPLATE.matcher(path).matches()) {
                    write(path, withoutDefaults(path, content));
                } else {
                    write(source.replaceFirst(part.target()), entry.getRealSize(), entry.getMode(), content);
                }
                return;
            }
        }
    }

    private byte[] withoutDefaults(String path, InputStream template) throws IOException {
        try {
            JsonNode interpreters = JsonMapper.shared().readTree(template.readNBytes(MOST_TEMPLATE_BYTES));
            interpreters.forEach(interpreter -> interpreter.asObject().putObject("properties"));
            return JsonMapper.shared().writeValueAsBytes(interpreters);
        } catch (JacksonException e) {
            throw wrong("its " + path + " is damaged");
        }
    }

    private void write(String path, byte[] content) throws IOException {
        write(path, content.length, 0, new ByteArrayInputStream(content));
    }

    private void write(String path, long size, int mode, InputStream content) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(path);
        entry.setSize(size);
        entry.setMode((mode & 0100) == 0 ? 0644 : 0755);
        entry.setLastModifiedTime(FileTime.from(Instant.EPOCH));
        runtime.putArchiveEntry(entry);
        content.transferTo(runtime);
        runtime.closeArchiveEntry();
    }

    private RefusedException wrong(String cause) {
        return new RefusedException("The archive is not one of %s that Airdock can run: %s. Use Apache's %s."
                .formatted(distribution.runtime, cause, distribution.fileName()));
    }
}
