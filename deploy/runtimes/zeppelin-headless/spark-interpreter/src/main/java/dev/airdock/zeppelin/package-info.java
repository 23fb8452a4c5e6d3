/** The notebook's Spark driver: its process, its Scala shell and what notes see of Zeppelin. */
@NullMarked
package dev.airdock.zeppelin;

import org.jspecify.annotations.NullMarked;
