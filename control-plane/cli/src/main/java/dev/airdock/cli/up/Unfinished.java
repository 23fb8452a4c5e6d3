package dev.airdock.cli.up;

import dev.airdock.api.ClusterView;
import dev.airdock.api.OperationState;
import dev.airdock.api.OperationView;
import dev.airdock.cli.client.Api;
import dev.airdock.cli.client.Follower;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.terminal.Terminal;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Work on a cluster that began before this command did. */
final class Unfinished {
    private Unfinished() {}

    /** Follows the cluster's newest operation to its end; empty if it had ended already. */
    static Optional<OperationView> follow(Api api, Terminal terminal, ClusterView cluster) throws InterruptedException {
        JsonNode operation = api.send(Request.get("operations", cluster.operationId()));
        if (Json.as(operation, OperationView.class).state() != OperationState.RUNNING) {
            return Optional.empty();
        }
        terminal.progress(
                "Cluster " + cluster.name() + " is " + cluster.state().name().toLowerCase(Locale.ROOT) + ".");
        return Optional.of(Json.as(Follower.follow(api, terminal, operation), OperationView.class));
    }
}
