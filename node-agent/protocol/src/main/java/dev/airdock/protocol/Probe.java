package dev.airdock.protocol;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.net.URI;

/** How to ask an engine for its own word on its health. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Probe {
    /** Ring state, over JMX on 127.0.0.1. */
    record Cassandra(int jmxPort, Login login) implements Probe {}

    /** Whether this member is part of a quorum. */
    record ZooKeeper(String hostAndPort, Login login) implements Probe {}

    /** The master's own status, and its place in the election, where its name is the host of {@code ui}. */
    record SparkMaster(URI ui, String ensemble, Login login, String electionPath) implements Probe {}

    /** Whether the worker is registered with a leader. */
    record SparkWorker(URI ui) implements Probe {}

    /** Whether the REST API takes that login and answers. */
    record Zeppelin(URI url, Login login) implements Probe {}
}
