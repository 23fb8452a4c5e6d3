/** The control plane. Each package below is a feature, and depends only on those before it in docs/architecture.md. */
@NullMarked
package dev.airdock.server;

import org.jspecify.annotations.NullMarked;
