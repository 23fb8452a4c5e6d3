package dev.airdock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.airdock.api.ConnectionView;
import dev.airdock.protocol.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionTest {
    @AutoClose
    private final FakeApi api = new FakeApi();

    @TempDir
    Path folder;

    @Test
    void savesTheAuthorityAndKeepsThePasswordOffTheCommand() throws IOException {
        Path file = folder.resolve("it's ca.pem");
        answer("PEM\n");

        api.run("clusters", "connection", "demo", "--ca-file", file).succeeded();
        String again = api.run("clusters", "connection", "demo", "--ca-file", file)
                .succeeded()
                .out();

        assertThat(file).hasContent("PEM");
        assertThat(again)
                .contains("hunter2")
                .endsWith("SSL_CERTFILE='" + folder
                        + "/it'\\''s ca.pem' SSL_VALIDATE=true cqlsh --ssl -u client 10.0.0.1 9042\n");

        Files.writeString(file, "precious");
        assertThat(api.run("clusters", "connection", "demo", "--ca-file", file).err())
                .contains("holds something else");
        assertThat(file).hasContent("precious");
    }

    @Test
    void saysWhenCqlIsPlain() {
        answer(null);

        assertThat(api.run("clusters", "connection", "demo", "--ca-file", folder.resolve("ca"))
                        .succeeded()
                        .out())
                .contains("off, since")
                .endsWith("  cqlsh -u client 10.0.0.1 9042\n");
        assertThat(folder).isEmptyDirectory();
    }

    private void answer(String authority) {
        api.on(
                "POST /clusters/demo/connection",
                200,
                new ConnectionView(
                        List.of("10.0.0.1"),
                        9042,
                        "dc1",
                        authority != null,
                        authority,
                        "client",
                        new Secret("hunter2")));
    }
}
