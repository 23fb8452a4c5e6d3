/** Asks each engine for its own word on its health. */
@NullMarked
package dev.airdock.agent.probes;

import org.jspecify.annotations.NullMarked;
