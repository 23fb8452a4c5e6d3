package dev.airdock.agent;

import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import javax.net.ssl.KeyManagerFactory;
import org.apache.commons.codec.digest.DigestUtils;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate authority, and one server that it has certified. All authorities have the same name. */
record TestAuthority(X509Certificate certificate, X509Certificate server, KeyPair serverKeys) {
    static TestAuthority create() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        KeyPair own = generator.generateKeyPair();
        KeyPair server = generator.generateKeyPair();
        return new TestAuthority(sign("CN=authority", own, own), sign("CN=server", server, own), server);
    }

    String fingerprint() throws Exception {
        return DigestUtils.sha256Hex(certificate.getEncoded());
    }

    /** The server's identity, with a chain that ends in the given authority, whether or not that one signed it. */
    KeyManagerFactory identity(TestAuthority claimed) throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry(
                "server", serverKeys.getPrivate(), new char[0], new X509Certificate[] {server, claimed.certificate});
        KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
        factory.init(store, new char[0]);
        return factory;
    }

    private static X509Certificate sign(String subject, KeyPair keys, KeyPair signer) throws Exception {
        Instant now = Instant.now();
        var builder = new JcaX509v3CertificateBuilder(
                        new X500Name("CN=authority"),
                        BigInteger.valueOf(System.nanoTime()).abs(),
                        Date.from(now.minusSeconds(3600)),
                        Date.from(now.plusSeconds(3600)),
                        new X500Name(subject),
                        keys.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(keys == signer));
        return new JcaX509CertificateConverter()
                .getCertificate(
                        builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer.getPrivate())));
    }
}
