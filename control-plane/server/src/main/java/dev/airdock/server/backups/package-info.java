/** Backups of notebooks: taking them on request and on schedule, listing them, and restoring them. */
@NullMarked
package dev.airdock.server.backups;

import org.jspecify.annotations.NullMarked;
