package dev.airdock.system.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;

/**
 * One address for several replicas, as a TCP balancer gives it. A new connection goes to the next replica that is ready.
 * An old one stays where it is, even if that replica freezes.
 */
final class Balancer implements AutoCloseable {
    private final List<Replica> replicas;
    private final List<ServerSocket> listeners = new CopyOnWriteArrayList<>();
    private final Map<Socket, Replica> open = new ConcurrentHashMap<>();
    private final Set<Replica> shunned = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger turn = new AtomicInteger();

    Balancer(List<Replica> replicas) {
        this.replicas = replicas;
    }

    void forward(int port, ToIntFunction<Replica> to) throws IOException {
        ServerSocket listener = new ServerSocket(port, 50, InetAddress.getLoopbackAddress());
        listeners.add(listener);
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    threads.execute(() -> join(client, to));
                }
            } catch (IOException closed) {
                listeners.remove(listener);
            }
        });
    }

    /** Moves every client to that replica, so that a test knows whom its fault strikes. */
    void favour(Replica only) throws IOException {
        replicas.stream().filter(replica -> replica != only).forEach(shunned::add);
        for (Map.Entry<Socket, Replica> connection : open.entrySet()) {
            if (connection.getValue() != only) {
                connection.getKey().close();
            }
        }
    }

    void favourNone() {
        shunned.clear();
    }

    /** How many connections lead to that port of a replica. */
    long connectionsTo(int port) {
        return open.keySet().stream().filter(socket -> socket.getPort() == port).count();
    }

    @Override
    public void close() throws IOException {
        for (ServerSocket listener : listeners) {
            listener.close();
        }
        for (Socket socket : open.keySet()) {
            socket.close();
        }
        threads.shutdownNow();
    }

    private void join(Socket client, ToIntFunction<Replica> to) {
        try (client) {
            int first = turn.getAndIncrement();
            for (int i = 0; i < replicas.size(); i++) {
                Replica replica = replicas.get((first + i) % replicas.size());
                if (!shunned.contains(replica) && replica.isReady()) {
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), to.applyAsInt(replica));
                    open.put(server, replica);
                    threads.execute(() -> copy(server, client));
                    copy(client, server);
                    return;
                }
            }
        } catch (IOException justDied) {
            // Its client is hung up on, as by any balancer.
        }
    }

    private void copy(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException hungUp) {
            // The other direction ends with it.
        } finally {
            open.remove(from);
            open.remove(to);
        }
    }
}
