package dev.airdock.server.production;

import dev.airdock.server.settings.BadSettingException;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** Tries the settings before anything is started or written, the quickest first. */
final class Preflight {
    /** Hex or Base64, as generators print it. Few distinct characters give away one that was typed. */
    private static final Pattern RANDOM_TEXT = Pattern.compile("[\\w+/=.-]{32,}");

    private static final int FEWEST_DISTINCT = 8;

    private Preflight() {}

    static void check(Environment environment) {
        Binder settings = Binder.get(environment);
        if (settings.bind("airdock.local.directory", String.class).isBound()) {
            throw new BadSettingException("Local clusters run notes as the server's own user, so `airdock server` has "
                    + "none. Remove airdock.local, or use `airdock up`.");
        }
        requireRandom(settings, "airdock.key", "the key that encrypted this database or, for an empty one, ");
        requireRandom(settings, "airdock.access.admin-token", "");
        ListenerCheck.check(settings);
        DatabaseCheck.check(settings);
        BucketCheck.check(settings);
    }

    private static void requireRandom(Binder settings, String setting, String unlessKept) {
        String value = unlessKept + "the output of `openssl rand -hex 32`";
        String secret = settings.bind(setting, String.class)
                .orElseThrow(
                        () -> BadSettingException.missing(setting, value + "; or name a file in " + setting + "-file"));
        if (!RANDOM_TEXT.matcher(secret).matches() || secret.chars().distinct().count() < FEWEST_DISTINCT) {
            throw new BadSettingException(
                    setting + " must be at least 32 random characters of hex or Base64. Set it to " + value + ".");
        }
    }
}
