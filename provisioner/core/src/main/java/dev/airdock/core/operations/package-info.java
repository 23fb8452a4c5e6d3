/** What a planner tells the runner. A planner is a pure function from a snapshot and the time to a decision. */
@NullMarked
package dev.airdock.core.operations;

import org.jspecify.annotations.NullMarked;
