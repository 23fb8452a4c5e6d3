package dev.airdock.server.operations;

import java.util.UUID;

/** An operation, and the generation that fences whoever claimed it before. */
record Claim(UUID id, long generation) {}
