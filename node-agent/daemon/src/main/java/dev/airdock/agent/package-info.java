/** The agent's entry point, and the wiring of its parts. */
@NullMarked
package dev.airdock.agent;

import org.jspecify.annotations.NullMarked;
