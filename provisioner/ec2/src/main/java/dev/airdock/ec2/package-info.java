/** The provider whose machines are EC2 instances. */
@NullMarked
package dev.airdock.ec2;

import org.jspecify.annotations.NullMarked;
