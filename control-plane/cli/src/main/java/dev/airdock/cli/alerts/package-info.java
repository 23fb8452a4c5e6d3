/** The command that lists alerts. */
@NullMarked
package dev.airdock.cli.alerts;

import org.jspecify.annotations.NullMarked;
