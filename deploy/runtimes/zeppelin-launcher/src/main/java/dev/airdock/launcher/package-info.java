/** Starts the interpreters of the full Zeppelin and of the headless one. */
@NullMarked
package dev.airdock.launcher;

import org.jspecify.annotations.NullMarked;
