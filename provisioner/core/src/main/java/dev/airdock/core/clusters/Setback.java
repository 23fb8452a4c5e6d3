package dev.airdock.core.clusters;

/**
 * Why a machine was refused, or died.
 *
 * @param shortage whether another zone or a later try may do better
 * @param reason in plain words
 */
public record Setback(boolean shortage, String reason) {}
