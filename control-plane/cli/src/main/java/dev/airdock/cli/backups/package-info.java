/** Takes, lists, downloads, restores and deletes notebook backups. */
@NullMarked
package dev.airdock.cli.backups;

import org.jspecify.annotations.NullMarked;
