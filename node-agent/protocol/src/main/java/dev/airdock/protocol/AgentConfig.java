package dev.airdock.protocol;

import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a provider gives an agent to start with, as {@link NodeLayout#agentConfig()}.
 *
 * @param controlPlanes {@code wss://host:port} addresses, tried in turn
 * @param authorityFingerprint the hex SHA-256 of the DER certificate of the control plane's authority, which is the last
 *     certificate of the chain that the control plane presents
 * @param runtimeCache where runtimes are unpacked; agents on one machine share it
 * @param share the part of the machine that is this node, where it is not the whole
 * @param serviceUsers whether the agent is root, and runs each service as its {@link Service#user}
 */
public record AgentConfig(
        UUID nodeId,
        List<URI> controlPlanes,
        String authorityFingerprint,
        Secret enrolmentToken,
        String runtimeCache,
        @Nullable Share share,
        boolean serviceUsers) {

    public record Share(int vcpus, int memoryMiB) {}
}
