package dev.airdock.cli.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.airdock.api.ActorView;
import dev.airdock.api.PasswordRequest;
import dev.airdock.cli.client.Api;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.session.Session;
import dev.airdock.cli.terminal.Failure;
import dev.airdock.protocol.Secret;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(name = "account", description = "Show whom your token acts as, or change your password.")
public final class AccountCommand {
    private final Session session;

    public AccountCommand(Session session) {
        this.session = session;
    }

    @Command(name = "show", description = "Show your name, your role and its clusters.")
    void show() {
        JsonNode json = session.api().send(Request.get("me"));
        ActorView me = Json.as(json, ActorView.class);
        session.print(json, () -> Limit.sentence(me.name(), me.role(), me.clusters()));
    }

    @Command(
            name = "password",
            description =
                    "Change your password. Without a terminal, it reads two lines: the present one and the new one.")
    void password() {
        Api api = session.api();
        List<String> lines = session.terminal().interactive() ? ask() : read();
        if (lines.size() != 2) {
            throw new Failure("Give two lines: your present password, empty if you have none, and the new one.");
        }
        api.send(Request.put("me", "password")
                .json(new PasswordRequest(new Secret(lines.get(0)), new Secret(lines.get(1)))));
        session.printDone("Your password is set, and you are signed out of every browser.");
    }

    private List<String> read() {
        return new String(session.terminal().read(Path.of("-"), 1), UTF_8)
                .lines()
                .toList();
    }

    private List<String> ask() {
        List<String> typed = Stream.of("Present password, if you have one: ", "New password: ", "New password again: ")
                .map(session.terminal()::askHidden)
                .toList();
        if (!typed.get(1).equals(typed.get(2))) {
            throw new Failure("The two new passwords differ, so nothing was changed. Try again.");
        }
        return typed.subList(0, 2);
    }
}
