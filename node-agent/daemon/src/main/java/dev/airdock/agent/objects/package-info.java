/** Downloads and uploads by presigned URL. */
@NullMarked
package dev.airdock.agent.objects;

import org.jspecify.annotations.NullMarked;
