/** Plans a cluster's life: bringing it up to its spec, and taking it down. */
@NullMarked
package dev.airdock.core.lifecycle;

import org.jspecify.annotations.NullMarked;
