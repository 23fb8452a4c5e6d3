/** Keeps the assigned engines running, and says how they are. */
@NullMarked
package dev.airdock.agent.services;

import org.jspecify.annotations.NullMarked;
