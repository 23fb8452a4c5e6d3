package dev.airdock.spark;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.spark.connector.cql.CassandraConnectionFactory;
import com.datastax.spark.connector.cql.CassandraConnectorConf;
import com.datastax.spark.connector.cql.DefaultConnectionFactory;
import com.datastax.spark.connector.cql.IpBasedContactInfo;
import com.datastax.spark.connector.cql.MultiplexingSchemaListener;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import scala.collection.JavaConverters;

/**
 * Connects drivers and executors to the cluster's own ring over TLS, and to any other as the connector would. The
 * connector's own TLS checks no node's address, and needs a key store at one path on every node.
 */
public record RingConnections() implements CassandraConnectionFactory {
    @Override
    public CqlSession createSession(CassandraConnectorConf conf) {
        SparkConf spark = SparkEnv.get().conf();
        List<String> ring = List.of(spark.get("spark.airdock.cassandra.nodes").split(","));
        if (!(conf.contactInfo() instanceof IpBasedContactInfo contact)
                || JavaConverters.setAsJavaSet(contact.hosts()).stream()
                        .noneMatch(host -> ring.contains(host.getAddress().getHostAddress()))) {
            return DefaultConnectionFactory.createSession(conf);
        }
        CqlSessionBuilder session = CqlSession.builder()
                .withConfigLoader(
                        DefaultConnectionFactory.connectorConfigBuilder(conf, DriverConfigLoader.programmaticBuilder())
                                .build())
                .withSslEngineFactory(new RingTls(spark.get("spark.airdock.cassandra.authority")))
                .withApplicationName(spark.get("spark.app.name"))
                // The connector's catalog looks for this listener.
                .withSchemaChangeListener(new MultiplexingSchemaListener());
        contact.authConf().authProvider().foreach(session::withAuthProvider);
        return session.build();
    }
}
