package dev.airdock.server.agents;

import dev.airdock.server.vault.CertifiedKey;
import dev.airdock.server.vault.Digest;
import dev.airdock.server.vault.Vault;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.Collection;
import javax.net.ssl.KeyManagerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The installation's certificate authority, which agents pin. It is made once and kept in the database, so every
 * replica can issue itself a certificate as it starts. Agents check no host name, so it must sign nothing else.
 */
@Component
class Authority {
    private static final String ROW = "authority";

    private final Clock clock;
    private final byte[] certificate;
    private final CertifiedKey root;

    Authority(JdbcClient jdbc, Vault vault, Clock clock) throws GeneralSecurityException, IOException {
        this.clock = clock;
        // Every replica offers one, and all take whichever came first.
        CertifiedKey offer = CertifiedKey.authority("Airdock authority", clock.instant());
        jdbc.sql("insert into authority values (1, ?, ?) on conflict do nothing")
                .params(offer.certificate().getEncoded(), vault.seal(offer.key().getEncoded(), ROW))
                .update();
        this.certificate = jdbc.sql("select certificate from authority")
                .query(byte[].class)
                .single();
        byte[] sealedKey = jdbc.sql("select sealed_private_key from authority")
                .query(byte[].class)
                .single();
        this.root = CertifiedKey.decode(certificate, vault.open(sealedKey, ROW, byte[].class));
    }

    String fingerprint() {
        return Digest.of(certificate);
    }

    /** A new key, held only in memory, with a certificate for these hosts and the authority's own behind it. */
    KeyManagerFactory issue(Collection<String> hosts) throws GeneralSecurityException, IOException {
        CertifiedKey leaf = root.issue("Airdock control plane", hosts, clock.instant());
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, noPassword);
        store.setKeyEntry(
                "server", leaf.key(), noPassword, new X509Certificate[] {leaf.certificate(), root.certificate()});
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, noPassword);
        return managers;
    }
}
