package dev.airdock.cli.embedded;

import dev.airdock.cli.session.Home;
import dev.airdock.processes.PrivateFile;
import dev.airdock.processes.ProcessFamily;
import dev.airdock.processes.Tree;
import dev.airdock.protocol.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** PostgreSQL: on loopback only, behind a password, and syncing to disk. */
final class Database extends Daemon {
    static final String USER = "airdock";

    private final Path programs;
    private final Path folder;
    private final Path data;

    Database(Home home, Path dist) {
        super("PostgreSQL", home.root().resolve("postgres/data"), home.logs().resolve("postgres.log"));
        programs = dist.resolve("postgres/" + System.getProperty("os.arch") + "/bin");
        folder = home.root().resolve("postgres");
        data = folder.resolve("data");
    }

    static String url(Settings settings) {
        return "jdbc:postgresql://" + Ports.HOST + ":" + settings.ports().database() + "/postgres";
    }

    boolean exists() {
        return Files.exists(data);
    }

    @Override
    ProcessBuilder prepare(Settings settings) throws IOException, InterruptedException {
        if (!exists()) {
            initialise(settings.databasePassword());
        }
        // After a crash the pid in this file may be a stranger's, or a zombie's, and PostgreSQL would take it for a
        // running server. It still refuses to start while any old process holds its shared memory.
        Files.deleteIfExists(pidFile());
        return program(
                "postgres",
                "-D",
                data.toString(),
                "--listen_addresses=" + Ports.HOST,
                "--port=" + settings.ports().database(),
                "--unix_socket_directories=",
                "--fsync=on",
                "--synchronous_commit=on",
                // The rows of 15,000 nodes take half of it. What is not used takes no memory.
                "--shared_buffers=256MB");
    }

    /** The last line of the pid file is the server's own status, which is what pg_ctl waits on. */
    @Override
    boolean isReady(Settings settings) {
        try {
            return Files.readString(pidFile()).strip().endsWith("\nready");
        } catch (IOException notYet) {
            return false;
        }
    }

    /**
     * SIGINT is the fast shutdown; after SIGTERM the server waits for its clients. Its children overwrite their
     * environment and so leave the family, but the server ends only after they have.
     */
    @Override
    void stop() throws IOException, InterruptedException {
        Optional<ProcessHandle> server = process();
        if (server.isPresent()) {
            new ProcessBuilder(
                            "sh",
                            "-c",
                            "kill -INT \"$0\"",
                            Long.toString(server.get().pid()))
                    .start()
                    .waitFor();
        }
        super.stop();
        new ProcessFamily(draft()).stop(Duration.ZERO);
    }

    /** The data folder gets its name only when it is complete. */
    private void initialise(Secret password) throws IOException, InterruptedException {
        ProcessFamily family = new ProcessFamily(draft());
        family.stop(Duration.ZERO);
        Tree.delete(draft());
        Path passwordFile = Home.privateFolder(draft()).resolve("password");
        PrivateFile.write(passwordFile, password.reveal());
        ProcessBuilder initdb = program(
                "initdb",
                "--pgdata=" + draft().resolve("data"),
                "--username=" + USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--no-instructions");
        if (family.start(initdb, log().file()).waitFor() != 0) {
            throw log().failure("PostgreSQL could not create its database."
                    + (isRoot()
                            ? " Under root it needs `unshare --user`; where that is forbidden, run as another user."
                            : ""));
        }
        Files.move(draft().resolve("data"), data, StandardCopyOption.ATOMIC_MOVE);
        Tree.delete(draft());
    }

    /** PostgreSQL refuses to run as root. In a user namespace it owns the same files and has none of root's powers. */
    private ProcessBuilder program(String name, String... arguments) {
        List<String> command = new ArrayList<>(isRoot() ? List.of("unshare", "--user") : List.of());
        command.add(programs.resolve(name).toString());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    private Path draft() {
        return folder.resolve("draft");
    }

    private Path pidFile() {
        return data.resolve("postmaster.pid");
    }

    private static boolean isRoot() {
        try {
            return Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
