package dev.airdock.api;

/** A note's id, and its place in Zeppelin's folders. */
public record NoteRef(String id, String path) {}
