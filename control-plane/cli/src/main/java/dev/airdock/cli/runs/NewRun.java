package dev.airdock.cli.runs;

import dev.airdock.cli.client.Patience;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.session.Session;
import java.util.function.LongConsumer;
import tools.jackson.databind.JsonNode;

/** Asks for a run, and sees it to its end. */
public final class NewRun {
    private NewRun() {}

    /** Returns the code to exit with. The request's idempotency key makes it one run, however often it is sent. */
    public static int follow(Session session, String cluster, Request request, boolean noWait)
            throws InterruptedException {
        return follow(session, cluster, request, noWait, id -> {});
    }

    /** The same, for a caller that must learn the run's id as soon as there is one. */
    public static int follow(Session session, String cluster, Request request, boolean noWait, LongConsumer accepted)
            throws InterruptedException {
        JsonNode run =
                Patience.send(session.api(), request, session.terminal()::progress, "airdock runs list " + cluster);
        long id = run.path("id").asLong(0);
        accepted.accept(id);
        String started = "Submitted run " + id + " to " + cluster + ".";
        if (noWait) {
            session.print(run, () -> started + " Follow it with `" + RunText.followCommand(cluster, id) + "`.");
            return 0;
        }
        session.terminal().progress(started);
        return RunFollower.finish(session, cluster, run);
    }
}
