/** Issues, lists and revokes API tokens. */
@NullMarked
package dev.airdock.cli.tokens;

import org.jspecify.annotations.NullMarked;
