/** Creates, changes, stops, starts and deletes clusters. */
@NullMarked
package dev.airdock.server.lifecycle;

import org.jspecify.annotations.NullMarked;
