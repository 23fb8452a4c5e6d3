/** What runs inside Spark's masters and workers, so that all of a cluster can start at the same instant. */
@NullMarked
package dev.airdock.spark;

import org.jspecify.annotations.NullMarked;
