/** Services' folders, and the users that own them. A root agent never opens a path in such a folder itself. */
@NullMarked
package dev.airdock.agent.homes;

import org.jspecify.annotations.NullMarked;
