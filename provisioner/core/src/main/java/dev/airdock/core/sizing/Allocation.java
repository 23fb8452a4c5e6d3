package dev.airdock.core.sizing;

/** One line of a node's memory budget. */
public record Allocation(String name, int mib, String reason) {}
