package dev.airdock.core.engines;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cassandra's TLS, for clients and between nodes. Neither port falls back to plain text. */
final class CassandraTls {
    private CassandraTls() {}

    /** Has the node's key and its authority written, and returns the settings of {@code cassandra.yaml} that use them. */
    static Map<String, Object> configure(Jvm jvm, Certificates certificates, Member member) {
        String key = jvm.file("conf/node.pem", certificates.of(member).reveal());
        Map<String, Object> both = Map.of(
                "ssl_context_factory",
                Map.of("class_name", "org.apache.cassandra.security.PEMBasedSslContextFactory"),
                "keystore",
                key,
                "truststore",
                jvm.file("conf/authority.pem", certificates.authority()),
                "optional",
                false);

        Map<String, Object> clients = new HashMap<>(both);
        clients.put("enabled", true);
        clients.put("accepted_protocols", List.of("TLSv1.3", "TLSv1.2"));

        // The authority certifies this ring's nodes alone, so its signature is all that a peer has to show.
        Map<String, Object> peers = new HashMap<>(both);
        peers.put("internode_encryption", "all");
        peers.put("require_client_auth", true);
        peers.put("outbound_keystore", key);
        peers.put("accepted_protocols", List.of("TLSv1.3"));

        return Map.of("client_encryption_options", clients, "server_encryption_options", peers);
    }
}
