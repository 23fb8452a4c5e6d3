package dev.airdock.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Trust in a given certificate, and self-signed ones for 127.0.0.1, made by the JDK's keytool. */
public final class Certificates {
    private static final String PASSWORD = "unimportant";

    private Certificates() {}

    /** Writes NAME.crt and NAME.key. */
    static KeyStore writePem(Path folder, String name) throws Exception {
        Path file = folder.resolve(name + ".p12");
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString());
        keytool.command()
                .addAll(List.of(("-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass " + PASSWORD)
                        .split(" ")));
        assertThat(keytool.start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        write(
                folder.resolve(name + ".crt"),
                "CERTIFICATE",
                store.getCertificate("mykey").getEncoded());
        write(
                folder.resolve(name + ".key"),
                "PRIVATE KEY",
                store.getKey("mykey", PASSWORD.toCharArray()).getEncoded());
        return store;
    }

    static HttpClient trusting(KeyStore store) throws Exception {
        return HttpClient.newBuilder().sslContext(context(store)).build();
    }

    public static SSLContext trustingAuthority(String pem) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry(
                "authority",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8))));
        return context(store);
    }

    private static SSLContext context(KeyStore store) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    private static void write(Path file, String label, byte[] der) throws IOException {
        Files.writeString(
                file,
                "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                        .formatted(label, Base64.getMimeEncoder().encodeToString(der)));
    }
}
