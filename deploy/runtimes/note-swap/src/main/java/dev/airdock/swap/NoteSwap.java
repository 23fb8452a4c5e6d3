package dev.airdock.swap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/**
 * Listens on a socket in the server's working folder, which only those who may change the notes' files can reach. A
 * request is a JSON array of {@link Settlement}s, ended by closing that half of the connection; the reply is {@code ok}
 * or the cause. So a node finishes a restore without a login, which only the control plane could give it.
 *
 * <p>Zeppelin's own routes cannot do this: its reload cuts every running paragraph off from its note in 0.10 and keeps
 * the cached notes in 0.12, and a note can be given permissions only once everyone can already read it.
 */
public final class NoteSwap {
    private static final Path SOCKET = Path.of("note-swap.socket");

    private NoteSwap() {}

    /** Without it Zeppelin still serves, and a restore restarts it. */
    public static void listen() {
        try {
            Files.deleteIfExists(SOCKET);
            ServerSocketChannel server =
                    ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(SOCKET));
            inBackground("note-swap", () -> serve(server));
        } catch (IOException e) {
            LoggerFactory.getLogger(NoteSwap.class).warn("Cannot listen for restores", e);
        }
    }

    static void inBackground(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }

    private static void serve(ServerSocketChannel server) {
        while (server.isOpen()) {
            try (SocketChannel client = server.accept()) {
                client.write(UTF_8.encode(answer(client)));
            } catch (IOException e) {
                LoggerFactory.getLogger(NoteSwap.class).warn("A restore could not be answered", e);
                // With no file handle to spare, accepting would fail again at once.
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
        }
    }

    /** A Zeppelin whose insides are not the known ones says so, and is then restarted for the restore. */
    private static String answer(SocketChannel client) {
        try {
            Settlement[] notes = new Gson()
                    .fromJson(new InputStreamReader(Channels.newInputStream(client), UTF_8), Settlement[].class);
            new ServedNotes().settle(List.of(notes));
            return "ok";
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(NoteSwap.class).warn("Could not swap notes", e);
            return e.toString();
        }
    }
}
