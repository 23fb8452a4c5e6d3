package dev.airdock.api;

import dev.airdock.protocol.Secret;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an application reaches a cluster's Cassandra.
 *
 * @param caCertificate in PEM, the authority of the nodes' certificates; null if CQL is plain, as on loopback
 */
public record ConnectionView(
        List<String> contactPoints,
        int port,
        String datacenter,
        boolean tls,
        @Nullable String caCertificate,
        String username,
        Secret password) {}
