/** Starts and stops a home's own control plane, with its PostgreSQL and S3, as background processes. */
@NullMarked
package dev.airdock.cli.embedded;

import org.jspecify.annotations.NullMarked;
