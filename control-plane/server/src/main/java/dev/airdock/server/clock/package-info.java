/** One time for all replicas, whatever their machines' clocks say. */
@NullMarked
package dev.airdock.server.clock;

import org.jspecify.annotations.NullMarked;
