package dev.airdock.cli.clusters;

import dev.airdock.api.PlanView;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.session.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(name = "plan", description = "Show each node's memory budget and the cost of a spec. It creates nothing.")
public final class PlanCommand implements Runnable {
    private final Session session;

    @Mixin
    private final SpecFile file = new SpecFile();

    public PlanCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        byte[] spec = file.read(session.terminal());
        JsonNode plan = session.api().send(Request.post("plans").body(SpecFile.MEDIA_TYPE, spec));
        session.print(plan, () -> PlanText.of(Json.as(plan, PlanView.class)));
    }
}
