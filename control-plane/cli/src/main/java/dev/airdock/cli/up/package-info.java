/** The commands up and down, and the demo. */
@NullMarked
package dev.airdock.cli.up;

import org.jspecify.annotations.NullMarked;
