/** Calls the REST API, and follows its operations. */
@NullMarked
package dev.airdock.cli.client;

import org.jspecify.annotations.NullMarked;
