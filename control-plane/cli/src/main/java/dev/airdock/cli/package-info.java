/** The command line's entry point. Each package below holds one group of commands, or something that they share. */
@NullMarked
package dev.airdock.cli;

import org.jspecify.annotations.NullMarked;
