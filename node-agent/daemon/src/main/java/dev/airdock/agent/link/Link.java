package dev.airdock.agent.link;

import dev.airdock.agent.threads.Backoff;
import dev.airdock.processes.PrivateFile;
import dev.airdock.protocol.AgentConfig;
import dev.airdock.protocol.FromAgent;
import dev.airdock.protocol.HostFigures;
import dev.airdock.protocol.NodeLayout;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.ToAgent;
import dev.airdock.protocol.Wire;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** Dials the control planes in turn, for as long as the agent lives. */
public final class Link {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);

    /** The agent's side of the conversation. */
    public interface Party {
        /**
         * All that the control plane should have heard by now. Each message is sent when it appears here, and again on
         * each new connection while it stays, so nothing is queued and nothing is lost with a socket.
         */
        List<FromAgent> standing();

        HostFigures figures();

        void receive(ToAgent message);
    }

    private final NodeLayout layout;
    private final Semaphore news = new Semaphore(0);
    private final Map<String, HttpClient> clientsByAuthority = new HashMap<>();
    private final Backoff backoff = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(2));

    public Link(NodeLayout layout) {
        this.layout = layout;
    }

    public static AgentConfig readConfig(NodeLayout layout) throws IOException {
        return Wire.read(Files.readString(Path.of(layout.agentConfig())), AgentConfig.class);
    }

    /** Says that {@link Party#standing} may have changed. It never blocks. */
    public void wake() {
        news.release();
    }

    public void hold(Party party) throws IOException, InterruptedException {
        Secret key = key();
        Set<String> logged = new HashSet<>();
        for (int attempt = 0; ; attempt++) {
            Connection connection = new Connection(party, news);
            String trouble;
            try {
                // A provider rewrites the configuration when the control plane moves.
                AgentConfig config = readConfig(layout);
                URI address = config.controlPlanes()
                        .get(Math.floorMod(attempt, config.controlPlanes().size()));
                trouble = converse(config, address, key, connection);
            } catch (IOException | JacksonException e) {
                trouble = "Cannot read " + layout.agentConfig() + ": "
                        + e.getClass().getSimpleName();
            }
            if (connection.wasAnswered()) {
                backoff.reset();
                logged.clear();
            }
            if (logged.add(trouble)) {
                LOG.warn("{}. Will keep trying.", trouble);
            }
            Thread.sleep(backoff.next().toMillis());
        }
    }

    /** Returns when there is no connection any more, with the reason. */
    private String converse(AgentConfig config, URI address, Secret key, Connection connection)
            throws InterruptedException {
        if (!"wss".equals(address.getScheme())) {
            return "The control plane's address " + address + " must begin with wss://";
        }
        try {
            WebSocket socket = clientsByAuthority
                    .computeIfAbsent(config.authorityFingerprint(), Link::client)
                    .newWebSocketBuilder()
                    .connectTimeout(Wire.SILENCE_LIMIT)
                    .header(Wire.NODE_HEADER, config.nodeId().toString())
                    .header(Wire.ENROLMENT_HEADER, config.enrolmentToken().reveal())
                    .header("Authorization", "Bearer " + key.reveal())
                    .buildAsync(address.resolve(Wire.PATH), connection)
                    .get();
            LOG.info("Connected to {}", address);
            return "Lost " + address + ": " + connection.speak(socket);
        } catch (ExecutionException e) {
            return e.getCause() instanceof WebSocketHandshakeException refusal
                    ? address + " refused this node with status "
                            + refusal.getResponse().statusCode()
                    : "Cannot reach " + address + ": " + e.getCause();
        }
    }

    private static HttpClient client(String fingerprint) {
        return HttpClient.newBuilder()
                .sslContext(PinnedAuthority.context(fingerprint))
                .build();
    }

    /** The key is on disk before the control plane sees it, since the enrolment token will accept no second one. */
    private Secret key() throws IOException {
        Path file = Path.of(layout.agent(), "key");
        if (!Files.exists(file)) {
            PrivateFile.write(file, Secret.generate().reveal());
        }
        return new Secret(Files.readString(file));
    }
}
