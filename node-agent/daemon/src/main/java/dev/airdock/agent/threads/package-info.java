/** How the agent runs work in the background. */
@NullMarked
package dev.airdock.agent.threads;

import org.jspecify.annotations.NullMarked;
