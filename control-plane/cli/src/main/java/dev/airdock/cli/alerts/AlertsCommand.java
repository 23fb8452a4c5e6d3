package dev.airdock.cli.alerts;

import dev.airdock.api.AlertView;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.session.Session;
import dev.airdock.cli.terminal.Table;
import dev.airdock.cli.terminal.Text;
import picocli.CommandLine.Command;

@Command(name = "alerts", description = "List what needs a person's attention.")
public final class AlertsCommand implements Runnable {
    private final Session session;

    public AlertsCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        Table table = new Table("SINCE", "CLUSTER", "NODE", "KIND", "MESSAGE");
        session.printList(
                Request.get("alerts"),
                AlertView.class,
                "No alerts.",
                table,
                alert -> table.row(
                        Text.time(alert.since()), alert.cluster(), alert.node(), alert.kind(), alert.message()));
    }
}
