/** A Java agent for Zeppelin's server and interpreters. */
@NullMarked
package dev.airdock.thrift;

import org.jspecify.annotations.NullMarked;
