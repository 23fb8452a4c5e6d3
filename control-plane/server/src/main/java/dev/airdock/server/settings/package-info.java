/** Secrets that are given as files, and how a setting that stops the start is reported. */
@NullMarked
package dev.airdock.server.settings;

import org.jspecify.annotations.NullMarked;
