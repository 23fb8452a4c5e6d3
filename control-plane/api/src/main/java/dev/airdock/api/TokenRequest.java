package dev.airdock.api;

/** A token to issue. */
public record TokenRequest(String name, Role role) {}
