/** The TLS WebSocket that an agent holds to the control plane. */
@NullMarked
package dev.airdock.agent.link;

import org.jspecify.annotations.NullMarked;
