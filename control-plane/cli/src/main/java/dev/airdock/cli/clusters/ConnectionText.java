package dev.airdock.cli.clusters;

import dev.airdock.api.ConnectionView;
import dev.airdock.cli.terminal.Table;
import dev.airdock.cli.terminal.Text;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A cluster's CQL connection as people read it. */
final class ConnectionText {
    private ConnectionText() {}

    /** @param saved where the authority's certificate is, if it has been saved */
    static String of(ConnectionView connection, @Nullable Path saved) {
        Table table = new Table()
                .row("Contact points", Text.list(connection.contactPoints()))
                .row("Port", connection.port())
                .row("Datacenter", connection.datacenter())
                .row("TLS", connection.tls() ? "required" : "off, since this cluster's traffic stays on loopback")
                .row("User", connection.username())
                .row("Password", connection.password().reveal());
        String login = "-u " + quoted(connection.username()) + " "
                + quoted(connection.contactPoints().get(0)) + " " + connection.port();
        if (connection.tls() && saved == null) {
            return table + "\n\n" + connection.caCertificate()
                    + "\nAdd --ca-file FILE to save this certificate, and to get a cqlsh command that uses it.";
        }
        return table + "\n\nThis asks for the password:\n  "
                + (saved == null
                        ? "cqlsh "
                        : "SSL_CERTFILE=" + quoted(saved.toAbsolutePath().toString())
                                + " SSL_VALIDATE=true cqlsh --ssl ")
                + login;
    }

    /** As one word of a shell's. */
    private static String quoted(String text) {
        return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
