/** Lets a client repeat a POST whose reply it lost. */
@NullMarked
package dev.airdock.server.idempotency;

import org.jspecify.annotations.NullMarked;
