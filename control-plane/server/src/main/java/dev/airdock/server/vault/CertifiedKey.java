package dev.airdock.server.vault;

import dev.airdock.protocol.Secret;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Date;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** A P-256 key and its X.509 certificate: an authority, or what one has issued. */
public record CertifiedKey(X509Certificate certificate, PrivateKey key) {
    private static final Duration LIFE = Duration.ofDays(30 * 365);

    /** A new authority, which can certify servers but no further authority. */
    public static CertifiedKey authority(String name, Instant now) throws GeneralSecurityException, IOException {
        KeyPair keys = newKeys();
        X509v3CertificateBuilder root = draft(named(name), keys.getPublic(), name, keys.getPublic(), now)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
        return new CertifiedKey(sign(root, keys.getPrivate()), keys.getPrivate());
    }

    /** From a certificate in DER or PEM, and a key in PKCS #8. */
    public static CertifiedKey decode(byte[] certificate, byte[] key) throws GeneralSecurityException {
        return new CertifiedKey(
                (X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(certificate)),
                KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(key)));
    }

    /** A new key, which this authority certifies for these addresses and host names. */
    public CertifiedKey issue(String name, Collection<String> hosts, Instant now)
            throws GeneralSecurityException, IOException {
        KeyPair keys = newKeys();
        GeneralName[] names = hosts.stream()
                .map(host ->
                        new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        X509v3CertificateBuilder leaf = draft(
                        certificate.getSubjectX500Principal(), certificate.getPublicKey(), name, keys.getPublic(), now)
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
        return new CertifiedKey(sign(leaf, key), keys.getPrivate());
    }

    public String certificatePem() throws GeneralSecurityException, IOException {
        return pem("CERTIFICATE", certificate.getEncoded());
    }

    /** The key and then the certificate. */
    public Secret pem() throws GeneralSecurityException, IOException {
        return new Secret(pem("PRIVATE KEY", key.getEncoded()) + certificatePem());
    }

    private static String pem(String type, byte[] der) throws IOException {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(type, der));
        }
        return text.toString();
    }

    /** Valid from yesterday, for a node whose clock is behind. Strict clients, such as Python's, need the keys' ids. */
    private static X509v3CertificateBuilder draft(
            X500Principal issuer, PublicKey issuerKey, String name, PublicKey key, Instant now)
            throws GeneralSecurityException, IOException {
        JcaX509ExtensionUtils ids = new JcaX509ExtensionUtils();
        return new JcaX509v3CertificateBuilder(
                        issuer,
                        new BigInteger(127, new SecureRandom()),
                        Date.from(now.minus(Duration.ofDays(1))),
                        Date.from(now.plus(LIFE)),
                        named(name),
                        key)
                .addExtension(Extension.subjectKeyIdentifier, false, ids.createSubjectKeyIdentifier(key))
                .addExtension(Extension.authorityKeyIdentifier, false, ids.createAuthorityKeyIdentifier(issuerKey));
    }

    private static X500Principal named(String name) {
        return new X500Principal("CN=" + name);
    }

    private static X509Certificate sign(X509v3CertificateBuilder draft, PrivateKey key)
            throws GeneralSecurityException {
        try {
            return new JcaX509CertificateConverter()
                    .getCertificate(draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key)));
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        return generator.generateKeyPair();
    }
}
