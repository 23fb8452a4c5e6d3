/** The cluster spec: what a user writes, read strictly into records. */
@NullMarked
package dev.airdock.core.spec;

import org.jspecify.annotations.NullMarked;
