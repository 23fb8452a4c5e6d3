/** Lists, shows, follows and cancels long work. */
@NullMarked
package dev.airdock.cli.operations;

import org.jspecify.annotations.NullMarked;
