package dev.airdock.archive;

import dev.airdock.processes.PrivateFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Merges a backup's permissions and interpreter settings into a Zeppelin's own. */
record Settings(Path folder) {
    static ObjectNode saved(BackupZip backup, String name) throws IOException {
        if (!backup.has(Contents.SETTINGS + name)) {
            return Json.MAPPER.createObjectNode();
        }
        try (InputStream content = backup.read(Contents.SETTINGS + name)) {
            return parse(content).orElseThrow(() -> BackupZip.damaged("its " + name + " is not a JSON object"));
        }
    }

    /** A note with no entry in the backup keeps the one that it has, so that no gap opens a note to everyone. */
    void restorePermissions(ObjectNode saved, Set<String> noteIds) throws IOException {
        ObjectNode chosen = saved.deepCopy().withObjectProperty("authInfo").retain(noteIds);
        if (!chosen.isEmpty()) {
            ObjectNode merged = read(Contents.PERMISSIONS);
            merged.withObjectProperty("authInfo").setAll(chosen);
            write(Contents.PERMISSIONS, merged);
        }
    }

    /** Interpreters and repositories that the backup does not have stay, since other notes may use them. */
    void restoreInterpreters(ObjectNode saved) throws IOException {
        if (saved.isEmpty()) {
            return;
        }
        ObjectNode merged = read(Contents.INTERPRETERS);
        merged.withObjectProperty("interpreterSettings").setAll(saved.withObjectProperty("interpreterSettings"));
        ArrayNode repositories = merged.withArrayProperty("interpreterRepositories");
        for (JsonNode repository : saved.path("interpreterRepositories")) {
            if (repositories.valueStream().noneMatch(known -> known.path("id").equals(repository.path("id")))) {
                repositories.add(repository);
            }
        }
        write(Contents.INTERPRETERS, merged);
    }

    /** A damaged file is set aside, since a restore is how one recovers from it. */
    private ObjectNode read(String name) throws IOException {
        Path file = folder.resolve(name);
        if (Files.exists(file)) {
            try (InputStream content = Files.newInputStream(file)) {
                Optional<ObjectNode> present = parse(content);
                if (present.isPresent()) {
                    return present.get();
                }
            }
            Files.copy(file, folder.resolve(name + ".damaged"), StandardCopyOption.REPLACE_EXISTING);
        }
        return Json.MAPPER.createObjectNode();
    }

    private void write(String name, ObjectNode json) throws IOException {
        byte[] bytes = Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(json);
        PrivateFile.write(folder.resolve(name), new ByteArrayInputStream(bytes));
    }

    private static Optional<ObjectNode> parse(InputStream content) {
        try {
            return Json.MAPPER.readTree(content) instanceof ObjectNode object ? Optional.of(object) : Optional.empty();
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }
}
