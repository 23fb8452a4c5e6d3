package dev.airdock.api;

/** Where a cluster is in its life. {@code FAILED} means that the last change to it did not finish. */
public enum ClusterState {
    CREATING,
    RUNNING,
    UPDATING,
    STOPPING,
    STOPPED,
    STARTING,
    DELETING,
    FAILED
}
