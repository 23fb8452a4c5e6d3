package dev.airdock.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.system.Linux;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * Drops one local node's packets. On loopback they bear no sender's address, so the node is known by a control group,
 * which a socket keeps from when it was made. It needs root and nftables, and touches no network but the one that
 * {@code ./check faults} makes for it.
 */
final class Partition implements AutoCloseable {
    private final Path mount = mount();
    private final Path group;

    Partition() throws IOException {
        String own = Linux.read(ProcessHandle.current(), "cgroup").replaceFirst("(?s).*0::/(\\S*).*", "$1");
        group = Files.createDirectory(mount.resolve(own).resolve("airdock-" + UUID.randomUUID()));
    }

    static boolean isPossible() {
        return System.getenv("AIRDOCK_OWN_NETWORK") != null;
    }

    /** It holds for the sockets and children that they make from now on. */
    void enclose(List<ProcessHandle> node) throws IOException {
        for (ProcessHandle process : node) {
            Files.writeString(group.resolve("cgroup.procs"), Long.toString(process.pid()));
        }
    }

    /** The control plane and S3 are at those ports of 127.0.0.1. */
    void cutFromPorts(int agents, int store) throws IOException, InterruptedException {
        add("ip daddr 127.0.0.1 tcp dport { %d, %d } %s drop".formatted(agents, store, inside()));
    }

    /** Its own processes still reach each other. */
    void cutFromPeers(String address) throws IOException, InterruptedException {
        add("ip daddr %s %s accept".formatted(address, inside()));
        add("ip daddr %s drop".formatted(address));
        add("ip daddr != 127.0.0.1 %s drop".formatted(inside()));
    }

    void heal() throws IOException, InterruptedException {
        nft("add table ip partition\ndelete table ip partition");
    }

    /** Call it once the node has stopped. */
    @Override
    public void close() throws IOException, InterruptedException {
        heal();
        Files.delete(group);
    }

    /** nft finds the group from /sys/fs/cgroup, which may be above the mount. */
    private String inside() {
        return "socket cgroupv2 level %d \"%s\""
                .formatted(
                        mount.relativize(group).getNameCount(),
                        Path.of("/sys/fs/cgroup").relativize(group));
    }

    private static void add(String rule) throws IOException, InterruptedException {
        nft("table ip partition { chain out { type filter hook output priority 0; " + rule + "; }; }");
    }

    private static void nft(String script) throws IOException, InterruptedException {
        Process nft =
                new ProcessBuilder("nft", "-f", "-").redirectErrorStream(true).start();
        try (OutputStream in = nft.getOutputStream()) {
            in.write((script + "\n").getBytes(UTF_8));
        }
        String said = new String(nft.getInputStream().readAllBytes(), UTF_8);
        assertThat(nft.waitFor()).as(said).isZero();
    }

    private static Path mount() {
        return Linux.read(ProcessHandle.current(), "mounts")
                .lines()
                .map(line -> line.split(" "))
                .filter(columns -> columns[2].equals("cgroup2"))
                .map(columns -> Path.of(columns[1]))
                .findFirst()
                .orElseThrow();
    }
}
