package dev.airdock.protocol;

/** An uncompressed tar of an engine, with no enclosing folder, named by its content. */
public record RuntimeRef(String name, String sha256) {
    public String key() {
        return "runtimes/" + sha256 + ".tar";
    }
}
