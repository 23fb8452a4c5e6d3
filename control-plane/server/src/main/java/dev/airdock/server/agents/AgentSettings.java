package dev.airdock.server.agents;

import java.net.URI;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where agents connect.
 *
 * @param urls the {@code wss://} addresses that agents are given, which may be several replicas' or one balancer's
 */
@ConfigurationProperties(value = "airdock.agents", ignoreUnknownFields = false)
record AgentSettings(@DefaultValue("127.0.0.1") String address, int port, List<URI> urls) {}
