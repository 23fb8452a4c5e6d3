/** Keeps secrets unreadable in the database. */
@NullMarked
package dev.airdock.server.vault;

import org.jspecify.annotations.NullMarked;
