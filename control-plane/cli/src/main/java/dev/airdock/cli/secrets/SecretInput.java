package dev.airdock.cli.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.cli.terminal.Failure;
import dev.airdock.cli.terminal.Terminal;
import dev.airdock.protocol.Secret;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;

/** Reads a secret's value without showing it. */
public final class SecretInput {
    private SecretInput() {}

    /** Unless it is to be exact, it loses what {@code echo} and editors add. */
    public static Secret read(Terminal terminal, String name, boolean exact) {
        return terminal.interactive()
                ? new Secret(terminal.askHidden("Value of " + name + " (one line; pipe in a longer one): "))
                : in(terminal, Path.of("-"), exact);
    }

    /** The same from a file. */
    public static Secret in(Terminal terminal, Path file, boolean exact) {
        try {
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(terminal.read(file, 1)))
                    .toString();
            return new Secret(exact ? text : text.replaceAll("\\A\uFEFF|\r?\n\\z", ""));
        } catch (CharacterCodingException e) {
            throw new Failure("The value is not UTF-8 text. Save it as UTF-8, or encode it as Base64.", e);
        }
    }
}
