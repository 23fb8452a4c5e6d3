package dev.airdock.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;

/** Stands on loopback for Apache and its mirrors, each in a folder of its own. */
public final class Mirror {

    public static final Mirror SHARED = new Mirror();

    /** Sends a file's body, whose whole length has been promised. */
    public interface Sender {
        void send(OutputStream body) throws IOException, InterruptedException;
    }

    private record Served(long length, Sender sender) {}

    public final List<String> asked = new CopyOnWriteArrayList<>();

    private final Map<String, Served> files = new ConcurrentHashMap<>();
    private final HttpServer server;

    private Mirror() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", this::answer);
        server.start();
    }

    public String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + path;
    }

    public void serve(String path, byte[] content) {
        serve(path, content.length, body -> body.write(content));
    }

    public void serve(String path, long length, Sender sender) {
        files.put(path, new Served(length, sender));
    }

    public void clear() {
        files.clear();
        asked.clear();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath().substring(1);
        asked.add(path);
        Served file = files.get(path);
        try (exchange) {
            if (file == null) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            exchange.sendResponseHeaders(200, file.length());
            file.sender().send(exchange.getResponseBody());
            exchange.getResponseBody().flush();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
