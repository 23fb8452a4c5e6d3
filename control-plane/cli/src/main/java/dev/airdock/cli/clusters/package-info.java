/** Plans, applies, shows, stops, starts and deletes clusters. */
@NullMarked
package dev.airdock.cli.clusters;

import org.jspecify.annotations.NullMarked;
