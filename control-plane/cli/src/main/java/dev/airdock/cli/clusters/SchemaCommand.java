package dev.airdock.cli.clusters;

import dev.airdock.cli.session.Session;
import dev.airdock.core.spec.SpecSchema;
import picocli.CommandLine.Command;

@Command(name = "schema", description = "Print the JSON Schema of a spec, for an editor.")
public final class SchemaCommand implements Runnable {
    private final Session session;

    public SchemaCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        session.terminal().json(SpecSchema.json());
    }
}
