package dev.airdock.server.runtimes;

import dev.airdock.core.engines.Zeppelin;
import dev.airdock.core.spec.Provider;
import dev.airdock.protocol.RuntimeRef;
import dev.airdock.server.operations.Lease;
import dev.airdock.server.operations.Operation;
import dev.airdock.server.storage.Runtimes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Which runtimes a new cluster gets. It keeps them, whatever is installed later. */
@Component
public class RuntimeChoice {

    /** The built runtime that stands in for Apache's Zeppelin. */
    private static final String HEADLESS = "zeppelin-headless";

    private final Runtimes built;
    private final InstalledRuntimes installed;
    private final Installer installer;
    private final boolean headlessOnEc2;

    RuntimeChoice(Runtimes built, InstalledRuntimes installed, Installer installer, RuntimeSettings settings) {
        this.built = built;
        this.installed = installed;
        this.installer = installer;
        this.headlessOnEc2 = settings.headlessOnEc2();
    }

    /** None at all while a cluster needs one that is not installed. */
    public List<RuntimeRef> forCluster(Provider provider) {
        if (!missing(provider).isEmpty()) {
            return List.of();
        }
        Map<String, RuntimeRef> chosen = new TreeMap<>();
        for (RuntimeRef runtime : built.current()) {
            String name = runtime.name().equals(HEADLESS) ? Zeppelin.RUNTIME : runtime.name();
            chosen.put(name, new RuntimeRef(name, runtime.sha256()));
        }
        if (provider == Provider.LOCAL || !headlessOnEc2) {
            installed.all().forEach(runtime -> chosen.put(runtime.name(), runtime.ref()));
        }
        return List.copyOf(chosen.values());
    }

    /** Brings what a cluster lacks, as a step of the operation that creates it. */
    public void installMissing(Provider provider, Operation operation, Lease lease) {
        for (Distribution distribution : missing(provider)) {
            installer.install(new Order(distribution, null, null), operation, lease, installed::offer);
        }
    }

    private List<Distribution> missing(Provider provider) {
        return provider == Provider.LOCAL || headlessOnEc2
                ? List.of()
                : Stream.of(Distribution.values())
                        .filter(distribution -> installed.find(distribution).isEmpty())
                        .toList();
    }
}
