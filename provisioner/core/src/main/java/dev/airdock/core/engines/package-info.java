/** Turns a sized cluster into each engine's files and command line. */
@NullMarked
package dev.airdock.core.engines;

import org.jspecify.annotations.NullMarked;
