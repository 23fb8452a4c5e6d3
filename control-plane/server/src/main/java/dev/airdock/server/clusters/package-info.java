/** The records of clusters and their nodes, and what people see of them. */
@NullMarked
package dev.airdock.server.clusters;

import org.jspecify.annotations.NullMarked;
