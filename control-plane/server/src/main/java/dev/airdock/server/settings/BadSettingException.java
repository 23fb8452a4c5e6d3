package dev.airdock.server.settings;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;

/** Stops the start. The message is all that the administrator sees, so it names the setting and the fix. */
public class BadSettingException extends RuntimeException {
    public BadSettingException(String message) {
        super(message);
    }

    public BadSettingException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The value says in words what to set it to. */
    public static BadSettingException missing(String setting, String value) {
        String variable = setting.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
        return new BadSettingException(
                setting + " is not set. Set it, or the variable " + variable + ", to " + value + ".");
    }

    public static BadSettingException unknown(String setting) {
        return new BadSettingException(
                "There is no setting " + setting + ". docs/server.md lists those that there are.");
    }

    public static BadSettingException unreadable(String setting, String file, IOException error) {
        String problem =
                error instanceof NoSuchFileException ? "does not exist" : "cannot be read as text by this user";
        return new BadSettingException(
                setting + " names " + file + ", which " + problem + ". Put the file there, or correct the path.",
                error);
    }
}
