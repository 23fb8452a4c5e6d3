/** The commands that install and list runtimes. */
@NullMarked
package dev.airdock.cli.runtimes;

import org.jspecify.annotations.NullMarked;
