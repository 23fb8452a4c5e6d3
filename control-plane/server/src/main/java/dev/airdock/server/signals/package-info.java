/** How threads and replicas work together: signals that a row has changed, locks, and batches. */
@NullMarked
package dev.airdock.server.signals;

import org.jspecify.annotations.NullMarked;
