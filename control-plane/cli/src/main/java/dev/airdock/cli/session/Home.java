package dev.airdock.cli.session;

import static java.util.Objects.requireNonNull;

import dev.airdock.cli.client.Json;
import dev.airdock.cli.terminal.Failure;
import dev.airdock.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The folder that holds an embedded control plane's data, logs and secrets. */
public record Home(Path root) {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    /** A colon splits a class path, and the server's configuration expands a placeholder. */
    private static final Pattern UNUSABLE = Pattern.compile(":|\\$\\{|\\p{Cntrl}");

    /** Resolves links, even where the folder is yet to be made, since processes are known by their home's name. */
    public static Home at(Path path) {
        Path absolute = path.toAbsolutePath();
        Path existing = absolute;
        Path missing = Path.of("");
        while (!Files.exists(existing)) {
            missing = requireNonNull(existing.getFileName()).resolve(missing);
            existing = requireNonNull(existing.getParent());
        }
        if (!Files.isDirectory(existing)) {
            throw new Failure("The home cannot be " + path + ": " + existing + " is a file. Give --home a folder.");
        }
        try {
            return new Home(existing.toRealPath().resolve(missing).normalize());
        } catch (IOException e) {
            throw new Failure("Cannot open the home " + path + ": " + Failure.reason(e) + ".", e);
        }
    }

    public Path clientFile() {
        return root.resolve("client.json");
    }

    public Path logs() {
        return root.resolve("logs");
    }

    /** A folder that holds other things keeps its mode; all that Airdock puts in it is private anyway. */
    public void create() {
        if (UNUSABLE.matcher(root.toString()).find()) {
            throw new Failure("The home " + root + " holds ':', '${' or a control character. Give --home another.");
        }
        try (Stream<Path> contents = Files.list(Files.createDirectories(root))) {
            if (contents.findAny().isEmpty()) {
                Files.setPosixFilePermissions(root, OWNER_ONLY);
            }
        } catch (IOException e) {
            throw new Failure(
                    "Cannot create the home " + root + ": " + Failure.reason(e) + ". Give --home another.", e);
        }
    }

    public static Path privateFolder(Path folder) throws IOException {
        FileAttribute<Set<PosixFilePermission>> mode = PosixFilePermissions.asFileAttribute(OWNER_ONLY);
        return Files.createDirectories(folder, mode);
    }

    public static <T> Optional<T> readJson(Path file, Class<T> type) {
        try {
            JsonNode json = Json.parse(Files.readAllBytes(file));
            boolean complete =
                    Arrays.stream(type.getRecordComponents()).allMatch(field -> json.hasNonNull(field.getName()));
            if (complete) {
                return Optional.of(Json.as(json, type));
            }
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new Failure("Cannot read " + file + ": " + Failure.reason(e) + ".", e);
        } catch (JacksonException mayQuoteASecret) {
            throw damaged(file);
        }
        throw damaged(file);
    }

    /** Waits for the lock of that name. Closing the channel releases it, and so does the end of this process. */
    public FileChannel lock(String name, Terminal terminal) throws IOException {
        FileChannel channel =
                FileChannel.open(root.resolve(name + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            terminal.progress("Waiting for another airdock command that is at work in " + root + ".");
            channel.lock();
        }
        return channel;
    }

    private static Failure damaged(Path file) {
        return new Failure(file + " is not as Airdock wrote it. Undo the edit, or put back a copy.");
    }
}
