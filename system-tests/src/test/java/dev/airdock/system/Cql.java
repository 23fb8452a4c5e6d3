package dev.airdock.system;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.config.ProgrammaticDriverConfigLoaderBuilder;
import java.net.InetSocketAddress;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** Sessions with a cluster's Cassandra, as an application would open them. */
public final class Cql {
    private Cql() {}

    /** Patient, since a dozen JVMs share the processors, and quick to close. */
    public static ProgrammaticDriverConfigLoaderBuilder options() {
        Duration patience = Duration.ofSeconds(30);
        return DriverConfigLoader.programmaticBuilder()
                .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, patience)
                .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, patience)
                .withDuration(DefaultDriverOption.HEARTBEAT_TIMEOUT, patience)
                .withDuration(DefaultDriverOption.CONTROL_CONNECTION_TIMEOUT, patience)
                .withDuration(DefaultDriverOption.METADATA_SCHEMA_REQUEST_TIMEOUT, patience)
                .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0);
    }

    /** With the addresses and the login of the API's connection, and no TLS yet. */
    public static CqlSessionBuilder to(JsonNode connection, ProgrammaticDriverConfigLoaderBuilder options) {
        CqlSessionBuilder builder = CqlSession.builder()
                .withConfigLoader(options.build())
                .withLocalDatacenter(connection.get("datacenter").asString())
                .withAuthCredentials(
                        connection.get("username").asString(),
                        connection.get("password").asString());
        for (JsonNode address : connection.get("contactPoints")) {
            builder.addContactPoint(new InetSocketAddress(
                    address.asString(), connection.get("port").asInt()));
        }
        return builder;
    }

    public static CqlSession connect(Api api, String cluster) throws Exception {
        JsonNode connection = api.call("POST", "/clusters/" + cluster + "/connection", "");
        CqlSessionBuilder builder = to(connection, options());
        if (connection.get("tls").asBoolean()) {
            builder.withSslContext(Certificates.trustingAuthority(
                    connection.get("caCertificate").asString()));
        }
        return builder.build();
    }
}
