package dev.airdock.agent.cassandra;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.config.OptionsMap;
import com.datastax.oss.driver.api.core.config.TypedDriverOption;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import dev.airdock.protocol.Login;
import java.net.InetSocketAddress;
import java.time.Duration;

/** Opens sessions for a few statements on one node, without the discovery and waits that suit an application. */
final class CqlSessions {
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    private CqlSessions() {}

    static CqlSession open(InetSocketAddress node, String datacenter, Login login) {
        OptionsMap options = OptionsMap.driverDefaults();
        options.put(TypedDriverOption.PROTOCOL_VERSION, "V4");
        options.put(TypedDriverOption.REQUEST_TIMEOUT, TIMEOUT);
        options.put(TypedDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, TIMEOUT);
        options.put(TypedDriverOption.CONTROL_CONNECTION_TIMEOUT, TIMEOUT);
        options.put(TypedDriverOption.METADATA_SCHEMA_ENABLED, false);
        options.put(TypedDriverOption.METADATA_TOKEN_MAP_ENABLED, false);
        options.put(TypedDriverOption.CONTROL_CONNECTION_AGREEMENT_TIMEOUT, Duration.ZERO);
        options.put(TypedDriverOption.CONTROL_CONNECTION_AGREEMENT_WARN, false);
        options.put(TypedDriverOption.REQUEST_LOG_WARNINGS, false);
        options.put(TypedDriverOption.TIMESTAMP_GENERATOR_CLASS, "ServerSideTimestampGenerator");
        options.put(TypedDriverOption.NETTY_IO_SIZE, 1);
        options.put(TypedDriverOption.NETTY_ADMIN_SIZE, 1);
        options.put(TypedDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0);
        options.put(TypedDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0);
        return CqlSession.builder()
                .withConfigLoader(DriverConfigLoader.fromMap(options))
                .addContactPoint(node)
                .withLocalDatacenter(datacenter)
                .withNodeDistanceEvaluator(
                        (other, local) -> other.getEndPoint().resolve().equals(node) ? null : NodeDistance.IGNORED)
                .withAuthCredentials(login.user(), login.password().reveal())
                .build();
    }
}
