/** Holds the one class that Zeppelin loads by a fixed name. */
@NullMarked
package org.apache.zeppelin.spark;

import org.jspecify.annotations.NullMarked;
