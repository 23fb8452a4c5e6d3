/** Each node's memory budget, and the parallelism and engine settings that follow from it. */
@NullMarked
package dev.airdock.core.sizing;

import org.jspecify.annotations.NullMarked;
