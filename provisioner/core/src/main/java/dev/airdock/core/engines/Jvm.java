package dev.airdock.core.engines;

import dev.airdock.core.sizing.NodePlan;
import dev.airdock.core.spec.Provider;
import dev.airdock.protocol.Probe;
import dev.airdock.protocol.Secret;
import dev.airdock.protocol.Service;
import dev.airdock.protocol.ServiceSpec;
import dev.airdock.protocol.ServiceSpec.ConfigFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gathers what one service's JVM needs, and holds it to its line in the node's budget. */
final class Jvm {
    /** A local Cassandra this large is there to take loads, for which the second compiler is worth a slower start. */
    private static final int LARGE_LOCAL_HEAP_MIB = 768;

    private final Deployment deployment;
    private final Member member;
    private final Service service;
    private final List<String> options = new ArrayList<>();
    private final List<String> folders = new ArrayList<>();
    private final List<ConfigFile> files = new ArrayList<>();
    private final List<String> main = new ArrayList<>();
    // By default glibc keeps up to eight arenas per core, none of which the budget counts.
    private final Map<String, String> environment = new TreeMap<>(Map.of("MALLOC_ARENA_MAX", "2"));

    Jvm(Deployment deployment, Member member, Service service) {
        this.deployment = deployment;
        this.member = member;
        this.service = service;
        NodePlan.ProcessSize size = member.size(service);
        options("-Xmx" + size.heapMiB() + "m", "-XX:+ExitOnOutOfMemoryError");
        if (size.directMiB() > 0) {
            options("-XX:MaxDirectMemorySize=" + size.directMiB() + "m");
        }
        if (service == Service.CASSANDRA && !isLocal()) {
            options("-Xms" + size.heapMiB() + "m", "-XX:+UseG1GC", "-XX:MaxGCPauseMillis=300");
        } else if (service == Service.CASSANDRA && size.heapMiB() >= LARGE_LOCAL_HEAP_MIB) {
            options("-XX:+UseSerialGC");
        } else {
            options("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
        }
        if (isLocal()) {
            // Thread pools follow the node's type, not the machine that the nodes share.
            options("-XX:ActiveProcessorCount=" + member.plan().vcpus());
        }
        // Loading classes would otherwise set off several full collections during the start.
        options("-XX:MetaspaceSize=128m");
        property("java.io.tmpdir", folder("tmp"));
    }

    boolean isLocal() {
        return deployment.spec().provider() == Provider.LOCAL;
    }

    /** The absolute path of something in the service's own folder. */
    String path(String relative) {
        return member.layout().service(service) + "/" + relative;
    }

    /** Has a folder made in the service's own, and returns its absolute path. */
    String folder(String relative) {
        String path = path(relative);
        if (!folders.contains(path)) {
            folders.add(path);
        }
        return path;
    }

    /** Has a private file written in the service's own folder, and returns its absolute path. */
    String file(String relative, String content) {
        return file(relative, content, false);
    }

    /** The same for a file that is read again and again, and so is kept up to date while the service runs. */
    String liveFile(String relative, String content) {
        return file(relative, content, true);
    }

    private String file(String relative, String content, boolean live) {
        int slash = relative.lastIndexOf('/');
        if (slash > 0) {
            folder(relative.substring(0, slash));
        }
        files.add(new ConfigFile(path(relative), new Secret(content), live));
        return path(relative);
    }

    Jvm options(String... more) {
        options.addAll(List.of(more));
        return this;
    }

    /** Never for a secret, since any user can read a command line. */
    Jvm property(String name, Object value) {
        return options("-D" + name + "=" + value);
    }

    Jvm environment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /**
     * On a local cluster, answers every name look-up from a file. Local addresses have no names, and asking a name
     * server that is out of reach stalls for seconds. Not for a JVM that runs users' code.
     */
    Jvm withoutLocalDns() {
        return isLocal() ? property("jdk.net.hosts.file", file("conf/hosts", "127.0.0.1 localhost\n")) : this;
    }

    /** Uses the runtime's class-data archive, if it has one. That fits a class path which begins with the runtime's jars. */
    Jvm withClassesOf(String runtime) {
        return isLocal() ? options(classesOf(member, runtime)) : this;
    }

    static String classesOf(Member member, String runtime) {
        return "@" + member.layout().runtime(runtime) + "/classes.options";
    }

    Jvm main(List<String> classPath, String mainClass, String... arguments) {
        main.addAll(List.of("-cp", String.join(":", classPath), mainClass));
        main.addAll(List.of(arguments));
        return this;
    }

    ServiceSpec spec(List<String> runtimes, Probe probe) {
        return new ServiceSpec(
                service,
                runtimes,
                List.copyOf(folders),
                List.copyOf(files),
                Stream.of(List.of(member.java()), options, main)
                        .flatMap(List::stream)
                        .toList(),
                Collections.unmodifiableMap(new TreeMap<>(environment)),
                member.size(service).totalMiB(),
                0,
                probe,
                Map.of());
    }
}
