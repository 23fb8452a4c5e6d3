/** A cluster's notes, through Zeppelin's REST API: create, list, read, run and delete. */
@NullMarked
package dev.airdock.server.notes;

import org.jspecify.annotations.NullMarked;
