/** What every command is given: the home, the way to the API, and the form of its output. */
@NullMarked
package dev.airdock.cli.session;

import org.jspecify.annotations.NullMarked;
