/** Brings the runtimes that cannot be built from Apache, and chooses each new cluster's. */
@NullMarked
package dev.airdock.server.runtimes;

import org.jspecify.annotations.NullMarked;
