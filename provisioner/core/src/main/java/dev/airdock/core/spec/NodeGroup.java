package dev.airdock.core.spec;

import java.util.List;

/** Nodes of one type that run the same engines. */
public record NodeGroup(String name, String instanceType, int count, List<Engine> services, boolean spot) {}
