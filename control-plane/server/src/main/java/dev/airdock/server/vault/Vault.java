package dev.airdock.server.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig2026;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import dev.airdock.processes.PrivateFile;
import dev.airdock.protocol.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Encrypts records with the installation's key, which is a file and never in the database. */
@Component
public class Vault {
    private final Path keyFile;
    private final Aead aead;

    Vault(@Value("${airdock.key-file}") String keyFile) throws GeneralSecurityException, IOException {
        this.keyFile = Path.of(keyFile);
        var tink = AeadConfig2026.get();
        if (Files.notExists(this.keyFile)) {
            KeysetHandle fresh = KeysetHandle.generateNew(PredefinedAeadParameters.AES256_GCM, tink);
            PrivateFile.write(
                    this.keyFile,
                    TinkJsonProtoKeysetFormat.serializeKeyset(fresh, tink, InsecureSecretKeyAccess.get()));
        }
        this.aead = TinkJsonProtoKeysetFormat.parseKeyset(
                        Files.readString(this.keyFile), tink, InsecureSecretKeyAccess.get())
                .getPrimitive(tink, Aead.class);
    }

    /** Seals a value for one row, so that it cannot be opened after being copied to another. */
    public byte[] seal(Object value, Object rowKey) {
        try {
            return aead.encrypt(
                    Wire.write(value).getBytes(UTF_8), rowKey.toString().getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public <T> T open(byte[] sealed, Object rowKey, Class<T> type) {
        try {
            return Wire.read(new String(aead.decrypt(sealed, rowKey.toString().getBytes(UTF_8)), UTF_8), type);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(
                    "The database was encrypted with another key than " + keyFile + ". Put its own key file back.", e);
        }
    }
}
