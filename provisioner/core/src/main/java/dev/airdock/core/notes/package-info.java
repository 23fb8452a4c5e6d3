/** Plans the run of a note. */
@NullMarked
package dev.airdock.core.notes;

import org.jspecify.annotations.NullMarked;
