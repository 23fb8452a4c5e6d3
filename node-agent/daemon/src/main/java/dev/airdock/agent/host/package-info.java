/** The machine's size and load. */
@NullMarked
package dev.airdock.agent.host;

import org.jspecify.annotations.NullMarked;
