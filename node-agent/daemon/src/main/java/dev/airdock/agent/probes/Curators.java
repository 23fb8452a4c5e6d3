package dev.airdock.agent.probes;

import dev.airdock.protocol.Login;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.server.auth.DigestLoginModule;

/** Makes ZooKeeper clients that log in, with no JAAS file. */
final class Curators {
    private static final int SESSION_MILLIS = 10_000;
    private static final int CONNECT_MILLIS = 2_000;
    private static final Map<Login, String> SECTIONS = new ConcurrentHashMap<>();

    static {
        // ZooKeeper reads logins only from the JVM's one JAAS configuration.
        Configuration.setConfiguration(new Configuration() {
            @Override
            public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
                return SECTIONS.entrySet().stream()
                        .filter(section -> section.getValue().equals(name))
                        .map(section -> entry(section.getKey()))
                        .toArray(AppConfigurationEntry[]::new);
            }
        });
    }

    private Curators() {}

    /** A started client that talks to those members alone. It reconnects by itself, and repeats no request. */
    static CuratorFramework start(String members, Login login) {
        ZKClientConfig config = new ZKClientConfig();
        config.setProperty(
                ZKClientConfig.LOGIN_CONTEXT_NAME_KEY,
                SECTIONS.computeIfAbsent(login, unused -> UUID.randomUUID().toString()));
        // FIPS mode, the default, forbids DIGEST-MD5, which is ZooKeeper's only password login.
        config.setProperty("zookeeper.fips-mode", "false");
        // A password login ignores the principal, but without one the client looks up the server's name.
        config.setProperty(ZKClientConfig.ZOOKEEPER_SERVER_PRINCIPAL, "zookeeper/ensemble");
        CuratorFramework client = CuratorFrameworkFactory.builder()
                .connectString(members)
                .ensembleTracker(false)
                .zkClientConfig(config)
                .sessionTimeoutMs(SESSION_MILLIS)
                .connectionTimeoutMs(CONNECT_MILLIS)
                .retryPolicy(new RetryNTimes(0, 0))
                .build();
        client.start();
        return client;
    }

    private static AppConfigurationEntry entry(Login login) {
        return new AppConfigurationEntry(
                DigestLoginModule.class.getName(),
                AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
                Map.of("username", login.user(), "password", login.password().reveal()));
    }
}
