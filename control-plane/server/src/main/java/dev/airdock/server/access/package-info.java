/** Who is asking, and whether they may: API tokens and roles. */
@NullMarked
package dev.airdock.server.access;

import org.jspecify.annotations.NullMarked;
