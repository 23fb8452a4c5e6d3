/** Processes that outlive whoever started them, and can be found again by whoever comes next. */
@NullMarked
package dev.airdock.processes;

import org.jspecify.annotations.NullMarked;
