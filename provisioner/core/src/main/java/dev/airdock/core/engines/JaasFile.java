package dev.airdock.core.engines;

import dev.airdock.protocol.Login;

/** Writes JAAS sections for ZooKeeper's password login. */
final class JaasFile {
    private JaasFile() {}

    /** A section for the side that logs in. */
    static String presenting(String name, Login login) {
        return section(
                name,
                option("username", login.user()),
                option("password", login.password().reveal()));
    }

    /** A section for the side that checks. */
    static String accepting(String name, Login login) {
        return section(name, option("user_" + login.user(), login.password().reveal()));
    }

    private static String section(String name, String... options) {
        return "%s {\n  org.apache.zookeeper.server.auth.DigestLoginModule required %s;\n};\n"
                .formatted(name, String.join(" ", options));
    }

    private static String option(String key, String value) {
        return key + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }
}
