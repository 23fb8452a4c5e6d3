package dev.airdock.system.ec2;

/**
 * What an instance is made of.
 *
 * @param nitro whether its volumes are NVMe devices, as opposed to Xen's
 */
record Hardware(String address, int memoryMiB, boolean nitro, boolean spot) {}
