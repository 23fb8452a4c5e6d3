/** The notes of a cluster, and their results as text. */
@NullMarked
package dev.airdock.cli.notes;

import org.jspecify.annotations.NullMarked;
