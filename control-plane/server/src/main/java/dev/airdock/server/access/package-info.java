/** Who is asking, and whether they may: API tokens, roles and the audit log. */
@NullMarked
package dev.airdock.server.access;

import org.jspecify.annotations.NullMarked;
