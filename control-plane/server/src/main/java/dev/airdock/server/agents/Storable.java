package dev.airdock.server.agents;

/** PostgreSQL stores no NUL character, and an engine's log or a paragraph's output may hold one. */
public final class Storable {
    private Storable() {}

    public static String text(String text) {
        return text.replace('\0', '\uFFFD');
    }

    /** Escaped backslashes are spelt another way first, so that a text which only writes out a NUL's escape stays. */
    static String json(String json) {
        return json.replace("\\\\", "\\u005C").replace("\\u0000", "\\uFFFD");
    }
}
