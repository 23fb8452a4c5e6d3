package dev.airdock.processes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An unprivileged user, with a group of the same name, as whom root runs programs. */
public record Account(String name, int uid) {
    public static Account named(String name) throws IOException {
        Process id = new ProcessBuilder("id", "-u", name).start();
        String uid = new String(id.getInputStream().readAllBytes(), UTF_8).strip();
        if (uid.isEmpty()) {
            throw new IOException("This machine has no user " + name + ", which its set-up should have made");
        }
        return new Account(name, Integer.parseInt(uid));
    }

    /** Words that run a command as this user, for good: not even a setuid program gives privileges back. */
    public List<String> prefix() {
        return List.of("/usr/bin/setpriv", "--reuid", name, "--regid", name, "--clear-groups", "--no-new-privs", "--");
    }

    /** Whether this user, and no other, listens on that TCP port. */
    public boolean listensAloneOn(int port) throws IOException {
        String ending = ":%04X".formatted(port);
        Set<String> listeners = new HashSet<>();
        for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
            // A kernel without IPv6 has no table for it.
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                // The columns: slot, local address, remote address, state, three of counters, and the owner.
                String[] columns = line.strip().split(" +", -1);
                if (columns[1].endsWith(ending) && columns[3].equals("0A")) {
                    listeners.add(columns[7]);
                }
            }
        }
        return listeners.equals(Set.of(String.valueOf(uid)));
    }
}
