package dev.airdock.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.airdock.protocol.ObjectAccess;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.protocol.Secret;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** An object store on loopback that can be told to misbehave. */
public final class FakeBucket implements AutoCloseable {
    public static final String SIGNATURE = "presigned-signature";

    public enum Fault {
        UNAVAILABLE,
        CUT_SHORT
    }

    public final Map<String, byte[]> objects = new ConcurrentHashMap<>();
    public final List<String> requests = new CopyOnWriteArrayList<>();
    public final BlockingQueue<Fault> faults = new LinkedBlockingQueue<>();
    private final HttpServer server;

    public FakeBucket() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    public Secret url(ObjectAccess access) {
        return new Secret("http://127.0.0.1:" + server.getAddress().getPort() + "/" + access.key() + "?" + SIGNATURE);
    }

    /** Stores a tar of these entries, each file of which holds the text. */
    public RuntimeRef runtime(String name, String text, TarArchiveEntry... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (TarArchiveEntry entry : entries) {
                byte[] content = entry.isSymbolicLink() ? new byte[0] : text.getBytes(UTF_8);
                entry.setSize(content.length);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        RuntimeRef runtime = new RuntimeRef(name, DigestUtils.sha256Hex(bytes.toByteArray()));
        objects.put(runtime.key(), bytes.toByteArray());
        return runtime;
    }

    public static TarArchiveEntry file(String name, int mode) {
        TarArchiveEntry entry = new TarArchiveEntry(name, true);
        entry.setMode(mode);
        return entry;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String key = exchange.getRequestURI().getPath().substring(1);
            requests.add(exchange.getRequestMethod() + " " + key);
            byte[] body = exchange.getRequestBody().readAllBytes();
            Fault fault = faults.poll();
            if (fault == Fault.UNAVAILABLE) {
                exchange.sendResponseHeaders(503, -1);
            } else if (exchange.getRequestMethod().equals("PUT")) {
                objects.put(key, body);
                exchange.sendResponseHeaders(
                        exchange.getRequestHeaders().containsKey("Content-Length") ? 200 : 411, -1);
            } else if (!objects.containsKey(key)) {
                exchange.sendResponseHeaders(404, -1);
            } else {
                byte[] object = objects.get(key);
                exchange.sendResponseHeaders(200, object.length);
                exchange.getResponseBody()
                        .write(object, 0, fault == Fault.CUT_SHORT ? object.length - 100 : object.length);
                exchange.getResponseBody().flush();
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
