package dev.airdock.api;

/** The state of an operation, or of one of its steps. */
public enum OperationState {
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED
}
