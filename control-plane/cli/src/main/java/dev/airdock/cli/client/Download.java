package dev.airdock.cli.client;

import dev.airdock.cli.terminal.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Saves a reply as a new file, which gets its name only when it is whole. */
public final class Download {
    /** Throws unless the file is all that it should be. */
    public interface Check {
        void of(Path draft) throws IOException;
    }

    private Download() {}

    public static void save(Api api, Request request, Path target, Check check) {
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new Failure(target + " exists already. Remove it, or name a new file with --file.");
        }
        try {
            Path draft = Files.createTempFile(target.toAbsolutePath().getParent(), ".airdock", null);
            // Ctrl-C, or another download's failure, ends the process without running the block below to its end.
            draft.toFile().deleteOnExit();
            try {
                try (InputStream reply = api.open(request);
                        OutputStream out = Files.newOutputStream(draft)) {
                    reply.transferTo(out);
                }
                check.of(draft);
                Files.move(draft, target);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new Failure("Cannot save " + target + ": " + Failure.reason(e) + ".", e);
        }
    }
}
