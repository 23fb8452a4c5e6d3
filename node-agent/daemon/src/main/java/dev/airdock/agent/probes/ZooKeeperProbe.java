package dev.airdock.agent.probes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.protocol.EngineAnswer;
import dev.airdock.protocol.Probe;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;

/** Asks one ZooKeeper member whether it serves in a quorum, whether it leads, and who votes. */
final class ZooKeeperProbe implements EngineProbe {
    /** The answer to {@code srvr} is a dozen short lines. */
    private static final int MOST_BYTES = 64 << 10;

    private final Probe.ZooKeeper target;
    private @Nullable CuratorFramework client;

    ZooKeeperProbe(Probe.ZooKeeper target) {
        this.target = target;
    }

    @Override
    public EngineAnswer ask() throws Exception {
        // Asked first, so that no client is started, to back off and fill the log, before the member can take one.
        Optional<String> mode = mode();
        if (mode.isEmpty()) {
            return new EngineAnswer(false, false, 0, "in no quorum");
        }
        int voters;
        try {
            voters = voters();
        } catch (KeeperException e) {
            return new EngineAnswer(false, false, 0, mode.get() + ", but yet to take a client");
        }
        String detail = mode.get() + " in an ensemble of " + voters;
        return new EngineAnswer(true, mode.get().equals("leader"), voters, detail);
    }

    private int voters() throws Exception {
        if (client == null) {
            client = Curators.start(target.hostAndPort(), target.login());
        }
        try {
            return (int) new String(client.getConfig().forEnsemble(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("server.") && line.contains(":participant"))
                    .count();
        } catch (KeeperException.AuthFailedException e) {
            // The one failure from which a client does not come back.
            close();
            throw e;
        }
    }

    /**
     * The client protocol does not tell who leads; the {@code srvr} command does, and gives no mode outside a quorum.
     * It goes over a channel, which an interrupt closes.
     */
    private Optional<String> mode() throws IOException {
        URI member = URI.create("//" + target.hostAndPort());
        try (SocketChannel channel = SocketChannel.open(new InetSocketAddress(member.getHost(), member.getPort()))) {
            channel.write(UTF_8.encode("srvr"));
            return new String(Channels.newInputStream(channel).readNBytes(MOST_BYTES), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("Mode: "))
                    .map(line -> line.substring("Mode: ".length()))
                    .findFirst();
        }
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
            client = null;
        }
    }
}
