/** Work that the agent does on Cassandra. */
@NullMarked
package dev.airdock.agent.cassandra;

import org.jspecify.annotations.NullMarked;
