package dev.airdock.server.production;

import dev.airdock.server.settings.BadSettingException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.springframework.boot.context.properties.bind.Binder;

/** No message quotes the URL, which may hold a password. */
final class DatabaseCheck {
    private static final String URL = "spring.datasource.url";
    private static final String FORM = "jdbc:postgresql://HOST:5432/DATABASE";

    private DatabaseCheck() {}

    static void check(Binder settings) {
        String url = settings.bind(URL, String.class).orElseThrow(() -> BadSettingException.missing(URL, FORM));
        if (!url.matches("jdbc:postgresql://([\\w.,-]|\\[[\\w:]+]|:\\d{1,5})+/[^/?]+(\\?.*)?")) {
            throw new BadSettingException(URL + " must have the form " + FORM + ".");
        }
        String user = settings.bind("spring.datasource.username", String.class)
                .orElseThrow(() -> BadSettingException.missing("spring.datasource.username", "the database's owner"));
        String password =
                settings.bind("spring.datasource.password", String.class).orElse(null);
        try (Connection connection = DriverManager.getConnection(url, user, password);
                Statement statement = connection.createStatement();
                ResultSet mayCreate = statement.executeQuery("""
                        select has_database_privilege(current_database(), 'create')
                           and has_schema_privilege(current_schema(), 'create')""")) {
            if (!mayCreate.next() || !mayCreate.getBoolean(1)) {
                throw new BadSettingException("The user " + user + " may not create tables in the database "
                        + connection.getCatalog() + ". Make it the owner, with ALTER DATABASE ... OWNER TO.");
            }
        } catch (SQLException e) {
            String cause = String.valueOf(e.getMessage()).replace(url, URL).replaceFirst("\\.$", "");
            throw new BadSettingException("Cannot use PostgreSQL: " + cause + ". " + fix(e), e);
        }
    }

    private static String fix(SQLException error) {
        return switch (String.valueOf(error.getSQLState())) {
            case "28P01", "28000", "08004" -> "Correct spring.datasource.username or spring.datasource.password.";
            case "3D000" -> "Create it with CREATE DATABASE, or correct " + URL + ".";
            default -> "Start it, let this machine reach it, or correct " + URL + ".";
        };
    }
}
