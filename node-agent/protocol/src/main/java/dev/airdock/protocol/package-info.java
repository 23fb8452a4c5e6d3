/** The messages between an agent and the control plane: JSON, one to a WebSocket text message. */
@NullMarked
package dev.airdock.protocol;

import org.jspecify.annotations.NullMarked;
