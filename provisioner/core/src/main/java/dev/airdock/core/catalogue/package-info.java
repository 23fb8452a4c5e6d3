/** The instance types that Airdock knows without asking a cloud, with their hardware and prices. */
@NullMarked
package dev.airdock.core.catalogue;

import org.jspecify.annotations.NullMarked;
