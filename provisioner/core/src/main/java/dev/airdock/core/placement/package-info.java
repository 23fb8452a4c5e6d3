/** Which node goes in which zone, and which processes it runs. */
@NullMarked
package dev.airdock.core.placement;

import org.jspecify.annotations.NullMarked;
