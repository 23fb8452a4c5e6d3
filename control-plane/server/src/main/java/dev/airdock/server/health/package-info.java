/** Alerts, and the watchers that raise them. */
@NullMarked
package dev.airdock.server.health;

import org.jspecify.annotations.NullMarked;
