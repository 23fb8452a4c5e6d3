package dev.airdock.cli.audit;

import dev.airdock.api.AuditEntry;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.session.Session;
import dev.airdock.cli.terminal.Table;
import dev.airdock.cli.terminal.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "audit", description = "List who changed or was refused what, newest first.")
public final class AuditCommand implements Runnable {
    private final Session session;

    @Parameters(paramLabel = "CLUSTER", arity = "0..1", description = "Default: all.")
    @Nullable
    String cluster;

    public AuditCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        Table table = new Table("TIME", "TOKEN", "ROLE", "OUTCOME", "ACTION", "CLUSTER", "DETAIL");
        session.printList(
                Request.get("audit").query("cluster", cluster),
                AuditEntry.class,
                "No entries.",
                table,
                entry -> table.row(
                        Text.time(entry.at()),
                        entry.actor(),
                        entry.role(),
                        entry.allowed() ? "allowed" : "refused",
                        entry.action(),
                        entry.cluster(),
                        entry.detail()));
    }
}
