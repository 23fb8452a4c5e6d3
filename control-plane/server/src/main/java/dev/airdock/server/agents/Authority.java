package dev.airdock.server.agents;

import dev.airdock.server.vault.Digest;
import dev.airdock.server.vault.Vault;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Date;
import javax.net.ssl.KeyManagerFactory;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The installation's certificate authority, which agents pin. It is made once and kept in the database, so every
 * replica can issue itself a certificate as it starts. Agents check no host name, so it must sign nothing else.
 */
@Component
class Authority {
    private static final X500Principal NAME = new X500Principal("CN=Airdock authority");
    private static final Duration LIFE = Duration.ofDays(30 * 365);
    private static final String ROW = "authority";

    private final Clock clock;
    private final byte[] certificate;
    private final PrivateKey key;

    Authority(JdbcClient jdbc, Vault vault, Clock clock) throws GeneralSecurityException, IOException {
        this.clock = clock;
        // Every replica offers one, and all take whichever came first.
        KeyPair offer = newKeys();
        X509v3CertificateBuilder root =
                draft(NAME, offer).addExtension(Extension.basicConstraints, true, new BasicConstraints(0));
        jdbc.sql("insert into authority values (1, ?, ?) on conflict do nothing")
                .params(
                        sign(root, offer.getPrivate()),
                        vault.seal(offer.getPrivate().getEncoded(), ROW))
                .update();
        this.certificate = jdbc.sql("select certificate from authority")
                .query(byte[].class)
                .single();
        byte[] sealedKey = jdbc.sql("select sealed_private_key from authority")
                .query(byte[].class)
                .single();
        this.key = KeyFactory.getInstance("EC")
                .generatePrivate(new PKCS8EncodedKeySpec(vault.open(sealedKey, ROW, byte[].class)));
    }

    String fingerprint() {
        return Digest.of(certificate);
    }

    /** A new key, held only in memory, with a certificate for these hosts and the authority's own behind it. */
    KeyManagerFactory issue(Collection<String> hosts) throws GeneralSecurityException, IOException {
        KeyPair keys = newKeys();
        GeneralName[] names = hosts.stream()
                .map(host ->
                        new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        X509v3CertificateBuilder leaf = draft(new X500Principal("CN=Airdock control plane"), keys)
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, noPassword);
        store.setKeyEntry("server", keys.getPrivate(), noPassword, new X509Certificate[] {
            parse(sign(leaf, key)), parse(certificate)
        });
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, noPassword);
        return managers;
    }

    /** Valid from yesterday, for a node whose clock is behind. */
    private X509v3CertificateBuilder draft(X500Principal subject, KeyPair keys) {
        Instant now = clock.instant();
        return new JcaX509v3CertificateBuilder(
                NAME,
                new BigInteger(127, new SecureRandom()),
                Date.from(now.minus(Duration.ofDays(1))),
                Date.from(now.plus(LIFE)),
                subject,
                keys.getPublic());
    }

    private static byte[] sign(X509v3CertificateBuilder draft, PrivateKey key)
            throws GeneralSecurityException, IOException {
        try {
            return draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key))
                    .getEncoded();
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }

    private static X509Certificate parse(byte[] der) throws GeneralSecurityException {
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der));
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        return generator.generateKeyPair();
    }
}
