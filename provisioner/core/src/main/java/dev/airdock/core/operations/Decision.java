package dev.airdock.core.operations;

import java.util.List;

/** A planner's answer: what to do next, and what people see of the work so far. */
public record Decision<S>(Next<S> next, List<Progress> progress) {}
