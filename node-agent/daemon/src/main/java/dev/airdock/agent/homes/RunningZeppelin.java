package dev.airdock.agent.homes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.agent.threads.Threads;
import dev.airdock.archive.NoteKeeper;
import dev.airdock.protocol.Wire;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Speaks to the note swap in Zeppelin's server. Its pid is null if it does not serve. */
record RunningZeppelin(@Nullable Long pid) implements NoteKeeper {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** This Zeppelin cannot do it, and a stopped one can. */
    static final class MustStopException extends IOException {
        MustStopException(String reason) {
            super(reason);
        }
    }

    @Override
    public void settle(List<Entry> notes) throws MustStopException {
        if (pid == null) {
            throw new MustStopException("it does not answer");
        }
        // A socket's path may have 107 bytes, and the pid also keeps both calls of a restore to one process.
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of("/proc/" + pid + "/cwd/note-swap.socket");
        String reply;
        try (SocketChannel socket = SocketChannel.open(address)) {
            Thread watchdog = Threads.start("note-swap", () -> {
                Thread.sleep(PATIENCE.toMillis());
                socket.close();
            });
            try {
                // The channel's own write may stop short, at any signal.
                Channels.newOutputStream(socket).write(Wire.write(notes).getBytes(UTF_8));
                socket.shutdownOutput();
                reply = new String(Channels.newInputStream(socket).readNBytes(1000), UTF_8);
            } finally {
                watchdog.interrupt();
            }
        } catch (IOException e) {
            reply = e.toString();
        }
        if (!reply.equals("ok")) {
            throw new MustStopException("it did not swap the notes: " + reply);
        }
    }

    @Override
    public void takeInterpreters(ObjectNode settings) throws MustStopException {
        throw new MustStopException("it reads interpreter settings only as it starts");
    }
}
