/** What every route shares: problems, pages, bounded bodies and the API's description. */
@NullMarked
package dev.airdock.server.http;

import org.jspecify.annotations.NullMarked;
