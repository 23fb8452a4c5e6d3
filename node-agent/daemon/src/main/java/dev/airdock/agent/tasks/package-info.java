/** Work that is done once, with a result that is kept until the control plane has it. */
@NullMarked
package dev.airdock.agent.tasks;

import org.jspecify.annotations.NullMarked;
