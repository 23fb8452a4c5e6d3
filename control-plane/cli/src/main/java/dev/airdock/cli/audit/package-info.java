/** The command that reads the audit log. */
@NullMarked
package dev.airdock.cli.audit;

import org.jspecify.annotations.NullMarked;
