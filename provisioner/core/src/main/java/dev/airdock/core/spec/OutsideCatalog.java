package dev.airdock.core.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Cassandra that is not the cluster's own, which Spark SQL knows as a further catalog.
 *
 * @param user null where it asks for no login
 * @param passwordSecret the name of the cluster's secret that holds the user's password
 * @param authority the certificates, in PEM, that TLS trusts; null for those that Java does
 * @param checkHost whether a node's certificate must name the host or the address that it is reached at
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record OutsideCatalog(
        List<String> hosts,
        int port,
        String datacenter,
        @Nullable String user,
        @Nullable String passwordSecret,
        boolean tls,
        @Nullable String authority,
        boolean checkHost) {

    static final int CQL_PORT = 9042;

    private static final int MOST_CATALOGS = 10;
    private static final int MOST_HOSTS = 20;
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,39}");
    private static final Set<String> TAKEN = Set.of("cassandra", "spark_catalog", "default");
    private static final Pattern HOST = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.-]{0,252}");
    private static final String CHOOSE_A_SECRET =
            "Give a name such as OLD_PASSWORD, and store the password under it with `airdock secrets set`.";

    /** By name. */
    static Map<String, OutsideCatalog> readAll(Field field) {
        Map<String, OutsideCatalog> catalogs = new TreeMap<>();
        field.entries().forEach((name, entry) -> {
            if (TAKEN.contains(name)) {
                entry.rejectKey("Spark SQL already uses that name.", "Choose another, such as old.");
            } else if (!NAME.matcher(name).matches()) {
                entry.rejectKey(
                        "That is no name for a catalog.",
                        "Use a lower-case letter and then up to 39 of those, digits and underscores.");
            } else if (!entry.given()) {
                entry.rejectKey("The catalog is empty.", "Give it hosts and a datacenter.");
            }
            catalogs.put(name, read(entry));
        });
        if (catalogs.size() > MOST_CATALOGS) {
            field.rejectKey("There are " + catalogs.size() + ".", "Use at most " + MOST_CATALOGS + ".");
        }
        return catalogs;
    }

    private static OutsideCatalog read(Field field) {
        Field.Section keys = field.section(SpecKeys.CATALOG.names());
        List<String> hosts = hosts(keys.require("hosts", "[10.0.0.5, 10.0.0.6]"));
        int port = keys.get("port").number(1, 65535, "Give the CQL port.").orElse(CQL_PORT);
        String datacenter = line(keys.require("datacenter", "datacenter1"));
        Field user = keys.get("passwordSecret").given() ? keys.require("user", "reader") : keys.get("user");
        Field secret = user.given() ? keys.require("passwordSecret", "OLD_PASSWORD") : keys.get("passwordSecret");
        String secretName = secret.text().orElse(null);
        if (secretName != null) {
            SecretName.objection(secretName).ifPresent(cause -> secret.rejectKey(cause, CHOOSE_A_SECRET));
        }
        String authority = authority(keys.get("authority"));
        boolean tls = keys.get("tls").flag().orElse(authority != null);
        boolean checkHost = keys.get("checkHost").flag().orElse(true);
        if (authority != null && !tls) {
            keys.get("tls").reject("An authority is given, and TLS is off.", "Remove one of the two.");
        }
        if (!checkHost && !keys.get("authority").given()) {
            keys.get("checkHost")
                    .reject(
                            "Without an authority, any public certificate would then pass.",
                            "Give the authority that signed the nodes' certificates.");
        }
        return new OutsideCatalog(
                hosts, port, datacenter, user.given() ? line(user) : null, secretName, tls, authority, checkHost);
    }

    /** A list, or one line with commas, as the connector has it. */
    private static List<String> hosts(Field field) {
        List<Field> items = field.isList() ? field.someItems("List a few of its nodes.") : List.of(field);
        List<String> hosts = items.stream()
                .flatMap(item -> item.text().stream())
                .flatMap(text -> Stream.of(text.split(",", -1)))
                .map(String::strip)
                .distinct()
                .toList();
        if (!hosts.stream().allMatch(HOST.asMatchPredicate())) {
            field.rejectKey("A host is a name or an IPv4 address, and nothing more.", "Give the port under \"port\".");
        } else if (hosts.size() > MOST_HOSTS
                || (hosts.isEmpty() && !field.items().isEmpty())) {
            field.rejectKey("There are " + hosts.size() + " hosts.", "List from 1 to " + MOST_HOSTS + " of its nodes.");
        }
        return hosts;
    }

    private static String line(Field field) {
        Optional<String> text = field.text();
        if (text.isPresent() && !text.get().matches("\\P{Cc}{1,256}")) {
            field.reject("It is not a name.", "Give one line of 1 to 256 characters.");
        }
        return text.orElse("");
    }

    private static @Nullable String authority(Field field) {
        String pem = field.text().map(text -> text.replace("\r\n", "\n")).orElse(null);
        if (pem != null && (pem.contains("PRIVATE KEY") || !holdsCertificates(pem))) {
            field.rejectKey(
                    "It is not certificates in PEM, and nothing else.",
                    "Write \"authority: |\", and below it the lines from BEGIN CERTIFICATE to END CERTIFICATE.");
        }
        return pem;
    }

    private static boolean holdsCertificates(String pem) {
        try {
            return !CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.getBytes(StandardCharsets.UTF_8)))
                    .isEmpty();
        } catch (CertificateException e) {
            return false;
        }
    }
}
