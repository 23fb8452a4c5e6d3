/** What Airdock asks of a provider. Providers differ only in how a machine comes to exist. */
@NullMarked
package dev.airdock.core.machines;

import org.jspecify.annotations.NullMarked;
