/** Fetching, verifying and unpacking the engines' archives. */
@NullMarked
package dev.airdock.agent.runtimes;

import org.jspecify.annotations.NullMarked;
