package dev.airdock.cli.client;

import dev.airdock.protocol.Secret;

/** Where a control plane is, and the token to show it: the contents of {@code client.json}. */
public record Endpoint(String url, Secret token) {}
