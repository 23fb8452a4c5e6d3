/** The one durable runner on which all long work runs, with its leases and fencing. */
@NullMarked
package dev.airdock.server.operations;

import org.jspecify.annotations.NullMarked;
