/** The agents' side of the control plane: their sockets, their credentials, what they are told and what they report. */
@NullMarked
package dev.airdock.server.agents;

import org.jspecify.annotations.NullMarked;
