package dev.airdock.cli.clusters;

import dev.airdock.api.DoctorView;
import dev.airdock.cli.client.Json;
import dev.airdock.cli.client.Request;
import dev.airdock.cli.session.Session;
import dev.airdock.cli.terminal.Failure;
import dev.airdock.core.spec.Violation;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(name = "doctor", description = "Name all that is missing for a launch on EC2. It creates nothing.")
public final class DoctorCommand implements Runnable {
    private final Session session;

    @ArgGroup(exclusive = false)
    private @Nullable SpecFile file;

    public DoctorCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        byte[] spec = file == null ? new byte[0] : file.read(session.terminal());
        JsonNode json = session.api().send(Request.post("doctor").body(SpecFile.MEDIA_TYPE, spec));
        DoctorView view = Json.as(json, DoctorView.class);
        session.print(json, () -> text(view));
        if (!view.ready()) {
            throw new Failure("Not ready. Mend what is listed, and run `airdock doctor` again.");
        }
    }

    private static String text(DoctorView view) {
        Stream<String> lines = view.ready()
                ? Stream.concat(
                        Stream.of("Ready to launch in " + String.join(", ", view.zones()) + "."),
                        view.warnings().stream())
                : view.missing().stream().map(Violation::describe);
        return lines.collect(Collectors.joining("\n"));
    }
}
