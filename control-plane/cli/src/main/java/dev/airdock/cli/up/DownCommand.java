package dev.airdock.cli.up;

import dev.airdock.cli.embedded.Stack;
import dev.airdock.cli.session.Home;
import dev.airdock.cli.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "down", description = "Stop all that up started, local clusters included, and keep the data.")
public final class DownCommand implements Callable<Integer> {
    private final Session session;
    private final Path dist;

    public DownCommand(Session session, Path dist) {
        this.session = session;
        this.dist = dist;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Home home = session.home();
        boolean wasUp = new Stack(home, dist, session.terminal()).down();
        session.printDone(
                wasUp
                        ? "Airdock is down. Its data stays in " + home.root() + ", and `airdock up` brings it all back."
                        : "Nothing is running in " + home.root() + ".");
        return 0;
    }
}
