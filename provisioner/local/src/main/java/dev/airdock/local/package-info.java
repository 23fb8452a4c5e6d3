/** The provider whose machines are groups of processes on this Linux host, each with a loopback address of its own. */
@NullMarked
package dev.airdock.local;

import org.jspecify.annotations.NullMarked;
