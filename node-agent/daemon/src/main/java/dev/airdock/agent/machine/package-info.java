/** What concerns the machine as a whole: its bootstrap scripts, and the notice that it is to be taken back. */
@NullMarked
package dev.airdock.agent.machine;

import org.jspecify.annotations.NullMarked;
