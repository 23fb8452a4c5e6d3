package dev.airdock.protocol;

import java.util.List;

/**
 * All that a node should run. An agent ignores a generation lower than the one it has, and stops a service that is no
 * longer listed.
 */
public record Assignment(long generation, List<RuntimeRef> runtimes, List<ServiceSpec> services, NodeSetup setup) {}
