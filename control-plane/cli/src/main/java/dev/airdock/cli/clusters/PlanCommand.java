package dev.airdock.cli.clusters;

import dev.airdock.api.PlanView;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.session.Session;
import dev.airdock.core.sizing.Sizing;
import dev.airdock.core.spec.SpecReader;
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

    /** A home's control plane plans with this very code, so only a remote one needs asking. */
    @Override
    public void run() {
        byte[] spec = file.read(session.terminal());
        JsonNode plan = session.isRemote()
                ? session.api().send(Request.post("plans").body(SpecFile.MEDIA_TYPE, spec))
                : Json.of(PlanView.of(Sizing.plan(SpecReader.read(spec))));
        session.print(plan, () -> PlanText.of(Json.as(plan, PlanView.class)));
    }
}
