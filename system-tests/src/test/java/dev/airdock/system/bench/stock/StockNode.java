package dev.airdock.system.bench.stock;

import static dev.airdock.system.faults.SparkCluster.patiently;

import dev.airdock.system.Linux;
import java.io.IOException;
import java.io.Writer;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;

/** A loopback address and a folder, which stand for a machine. */
public final class StockNode {
    private static final String OWNER = "STOCK_OWNER";

    public final String address;
    public final Path folder;
    private final StockSite site;
    private final Map<String, String> environment;

    /** An engine's process, and the file that has all it prints. */
    public record Engine(Process process, Path log) {
        void await(String what, Callable<Boolean> ready) throws IOException {
            patiently(what).until(() -> !process.isAlive() || ready.call());
            if (!process.isAlive()) {
                throw new IllegalStateException("An engine exited before " + what + ":\n" + Files.readString(log));
            }
        }
    }

    StockNode(StockSite site, String address, Path folder) throws IOException {
        this.site = site;
        this.address = address;
        this.folder = folder;
        String hostName = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        // Every JVM gets these, executors too. With names answered from a file, none asks a name server or stalls on
        // one.
        String options = "-Djava.net.preferIPv4Stack=true -Djdk.net.hosts.file=%s -Djava.io.tmpdir=%s"
                .formatted(
                        write("hosts", "127.0.0.1 localhost " + hostName + "\n"),
                        Files.createDirectories(folder.resolve("tmp")));
        environment = Map.ofEntries(
                Map.entry(OWNER, folder + "/"),
                Map.entry("PATH", System.getenv("PATH")),
                Map.entry("LC_ALL", "C.UTF-8"),
                Map.entry("JAVA_HOME", System.getProperty("java.home")),
                Map.entry("JAVA_TOOL_OPTIONS", options));
    }

    static List<ProcessHandle> processesUnder(Path folder) {
        return Linux.withEnvironment(OWNER + "=" + folder + "/");
    }

    /** Its engines and all that they have started. */
    public List<ProcessHandle> processes() {
        return processesUnder(folder);
    }

    public Path runtime(String name) {
        return site.runtime(name);
    }

    /** Starts a JVM in the node's folder. */
    public Engine java(String name, Map<String, String> variables, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, System.getProperty("java.home") + "/bin/java");
        return start(name, variables, command);
    }

    Engine start(String name, Map<String, String> variables, List<String> command) throws IOException {
        Path log = folder.resolve(name + ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().putAll(variables);
        return new Engine(builder.start(), log);
    }

    public Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    Path write(String name, Map<String, ?> settings) throws IOException {
        Properties properties = new Properties();
        settings.forEach((key, value) -> properties.setProperty(key, value.toString()));
        Path file = write(name, "");
        try (Writer out = Files.newBufferedWriter(file)) {
            properties.store(out, null);
        }
        return file;
    }

    boolean listensOn(int port) throws IOException {
        try (Socket socket = new Socket(address, port)) {
            return socket.isConnected();
        } catch (ConnectException notYet) {
            return false;
        }
    }
}
