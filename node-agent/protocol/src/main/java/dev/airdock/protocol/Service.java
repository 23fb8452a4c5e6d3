package dev.airdock.protocol;

import com.fasterxml.jackson.annotation.JsonValue;

/** An engine process that an agent supervises. */
public enum Service {
    CASSANDRA("cassandra"),
    ZOOKEEPER("zookeeper"),
    SPARK_MASTER("spark-master"),
    SPARK_WORKER("spark-worker"),
    ZEPPELIN("zeppelin");

    private final String label;

    Service(String label) {
        this.label = label;
    }

    /** The account that it runs as, on a machine that has one for each service. */
    public String user() {
        return "airdock-" + label;
    }

    @JsonValue
    @Override
    public String toString() {
        return label;
    }
}
