/** Tells every replica at once that a row has changed. */
@NullMarked
package dev.airdock.server.signals;

import org.jspecify.annotations.NullMarked;
