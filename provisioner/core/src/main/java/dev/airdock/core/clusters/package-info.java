/** What is stored about a cluster: its spec, and all that was decided once. */
@NullMarked
package dev.airdock.core.clusters;

import org.jspecify.annotations.NullMarked;
