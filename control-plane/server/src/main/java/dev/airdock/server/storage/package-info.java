/** The installation's bucket, and the runtimes that nodes fetch from it. */
@NullMarked
package dev.airdock.server.storage;

import org.jspecify.annotations.NullMarked;
