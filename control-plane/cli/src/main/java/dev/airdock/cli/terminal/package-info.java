/** What the user sees and types: text made safe for a terminal, tables, JSON and failures. */
@NullMarked
package dev.airdock.cli.terminal;

import org.jspecify.annotations.NullMarked;
