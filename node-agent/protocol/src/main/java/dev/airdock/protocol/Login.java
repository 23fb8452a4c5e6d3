package dev.airdock.protocol;

/** An account in an engine. */
public record Login(String user, Secret password) {}
