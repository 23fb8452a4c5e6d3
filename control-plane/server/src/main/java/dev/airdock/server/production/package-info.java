/** {@code airdock server}: its command line, the checks of its settings, and its way of leaving a load balancer. */
@NullMarked
package dev.airdock.server.production;

import org.jspecify.annotations.NullMarked;
