/** The bodies of the REST API, shared by the server and the CLI. */
@NullMarked
package dev.airdock.api;

import org.jspecify.annotations.NullMarked;
