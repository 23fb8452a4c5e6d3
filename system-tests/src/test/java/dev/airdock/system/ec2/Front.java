package dev.airdock.system.ec2;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.airdock.system.Api;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The endpoint that the control plane takes for AWS. A call passes the stages, the newest first, and then moto. */
final class Front implements AutoCloseable {
    private static final List<String> HEADERS = List.of("Authorization", "Content-Type", Call.TARGET);

    /** As they arrived. */
    final List<Call> calls = new CopyOnWriteArrayList<>();

    private final List<Stage> stages = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    private final URI moto;
    private final Consumer<Call> beforeReply;

    Front(URI moto, Consumer<Call> beforeReply) throws IOException {
        this.beforeReply = beforeReply;
        this.moto = moto;
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    URI endpoint() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    <S extends Stage> S add(S stage) {
        stages.add(0, stage);
        return stage;
    }

    void remove(Stage stage) {
        stages.remove(stage);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Call call = new Call(
                    HEADERS.stream()
                            .filter(exchange.getRequestHeaders()::containsKey)
                            .collect(Collectors.toMap(name -> name, exchange.getRequestHeaders()::getFirst)),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            calls.add(call);
            Reply reply = pass(call, List.copyOf(stages));
            beforeReply.accept(call);
            if (!reply.equals(Reply.LOST)) {
                byte[] body = reply.body().getBytes(UTF_8);
                exchange.sendResponseHeaders(reply.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        } catch (RuntimeException e) {
            // The server would drop it without a word, and the caller would see only a lost reply.
            e.printStackTrace();
        }
    }

    private Reply pass(Call call, List<Stage> ahead) {
        return ahead.isEmpty()
                ? forward(call)
                : ahead.get(0).answer(call, next -> pass(next, ahead.subList(1, ahead.size())));
    }

    /** One at a time, since moto takes no locks. */
    private synchronized Reply forward(Call call) {
        HttpRequest.Builder request = HttpRequest.newBuilder(moto)
                .version(HttpClient.Version.HTTP_1_1)
                .POST(HttpRequest.BodyPublishers.ofString(call.body()));
        call.headers().forEach(request::header);
        HttpResponse<String> reply = Api.HTTP
                .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(reply.statusCode(), reply.body());
    }
}
