/** S3: the objects that nodes read and write by presigned URL, and backups with their manifests. */
@NullMarked
package dev.airdock.store;

import org.jspecify.annotations.NullMarked;
